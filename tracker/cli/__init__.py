"""The `tracker` command: parse, call, print."""

import gc
import sys
from collections.abc import Sequence

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command line, and return its exit status."""
    gc.disable()  # start-up makes many objects and no garbage
    try:
        from tracker.cli.output import prepare_streams
        from tracker.cli.running import run
        from tracker.cli.table import Table

        prepare_streams()
        return run(sys.argv[1:] if argv is None else argv, Table())
    finally:
        if argv is None:
            gc.freeze()  # the process is ending, so a last collection would only delay it
        gc.enable()
