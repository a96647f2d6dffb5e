import sys

try:
    from tracker.cli import main
except KeyboardInterrupt:
    sys.exit(130)

sys.exit(main())
