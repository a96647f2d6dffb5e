"""The `tracker` command: parse, call, print.

Nothing slow is imported before `main` is ready to catch Ctrl-C.
"""

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tracker.cli.terminal import Terminal

__all__ = ["main"]


def _stopped(terminal: "Terminal | None") -> int:
    """Say what Ctrl-C left, and return the exit status that means it."""
    if not terminal or not terminal.has_written:
        status, message = 130, "Stopped. Nothing was written."
    elif terminal.piecemeal:
        status, message = 1, "Stopped part of the way. To see what was written: tracker log"
    else:
        status, message = 0, "Stopped, but the command had been carried out. Do not type it again."
    from contextlib import suppress

    with suppress(OSError):  # nobody may be reading
        print(f"\n{message}", file=sys.stderr, flush=True)
    return status


def _pass_on_ctrl_c(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception that lands in a finalizer, so Ctrl-C is sent again."""
    if lost.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(lost)
        return
    from _thread import interrupt_main
    from threading import Timer

    Timer(0.01, interrupt_main).start()


def _ignore_ctrl_c() -> None:
    while True:
        try:
            import signal

            signal.signal(signal.SIGINT, signal.SIG_IGN)
            return
        except KeyboardInterrupt:  # pressed again
            continue


def main(argv: "Sequence[str] | None" = None) -> int:
    """Run one command line, and return its exit status."""
    terminal, own_process = None, argv is None
    try:
        try:
            gc.disable()  # start-up makes many objects and no garbage
            if own_process:
                sys.unraisablehook = _pass_on_ctrl_c
            from tracker.cli.output import prepare_streams
            from tracker.cli.running import run
            from tracker.cli.terminal import Terminal

            prepare_streams()
            terminal = Terminal()
            return run(sys.argv[1:] if argv is None else argv, terminal)
        finally:
            if own_process:
                _ignore_ctrl_c()  # the outcome is settled, and the exit status must report it
                gc.freeze()  # the process is ending, so a last collection would only delay it
            gc.enable()
    except (KeyboardInterrupt, EOFError, RuntimeError) as error:
        # Python 3.11 wraps a Ctrl-C that lands in the creation of a class.
        if isinstance(error, RuntimeError) and not isinstance(error.__cause__, KeyboardInterrupt):
            raise
        status = _stopped(terminal)
        if own_process:
            os._exit(status)  # a usual exit could wait on a full pipe, or report the signal instead
        return status
