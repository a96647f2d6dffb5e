"""Running one command line, and turning whatever goes wrong into words and an exit status."""

import os
import re
import sys
from collections.abc import Sequence

import typer

from tracker.cli.frame import Call
from tracker.cli.output import flush, reader_left, silence
from tracker.cli.parsing import parse
from tracker.cli.terminal import Terminal
from tracker.errors import TrackerError


class Interruption(Exception):
    """In guided play, a command was typed where an answer was expected."""


def usage_problem(error: typer.TyperException) -> TrackerError:
    message, context = error.format_message(), getattr(error, "ctx", None)
    if re.match(r"No such option:? '?-[0-9.]", message):
        message = (
            "A negative number is not allowed here. (Put -- before text that starts with a dash.)"
        )
    elif message.startswith("Got unexpected extra argument"):
        message += ". Put quotes around a name, or dice, with spaces."
    return TrackerError(
        message, f"For examples: {context.command_path if context else 'tracker'} --help"
    )


def perform(call: Call, terminal: Terminal) -> None:
    before = terminal.json, terminal.file
    terminal.json, terminal.file = call.json or terminal.json, call.campaign or terminal.file
    terminal.watch_for((terminal.path, *call.files))
    if sys.stderr.isatty():
        from tracker.cli.progress import Watch

        terminal.out.watch = terminal.out.watch or Watch()
        terminal.out.watch.start()
    try:
        call.action(terminal, call.name, dict(call.args))
    except TrackerError as error:
        error.hint = error.hint or f"For examples: tracker {call.name} --help"
        raise
    finally:
        terminal.out.settle()
        terminal.close()
        terminal.json, terminal.file = before
        flush()


def _output_failed(error: OSError, terminal: Terminal) -> int:
    silence(sys.stdout)
    if reader_left(error):
        return 0
    done = terminal.has_written and not terminal.piecemeal
    hint = "The command itself was carried out, so do not type it again." if done else ""
    terminal.out.complain(TrackerError(f"The output could not be written: {error.strerror}.", hint))
    return 0 if done else 1


def run(words: Sequence[str], terminal: Terminal) -> int:
    """Ctrl-C is left to the caller, since it must also stop a script or guided play."""
    try:
        call = parse(words)
        if isinstance(call, int):
            flush()
            return call
        perform(call, terminal)
    except typer.Exit as exit:
        return exit.exit_code
    except typer.TyperException as error:
        if type(error).__name__ == "NoArgsIsHelpError":
            terminal.out.remark(error.format_message(), aside=True)
        else:
            terminal.out.complain(usage_problem(error))
        return error.exit_code
    except TrackerError as error:
        terminal.out.complain(error)
        return 1
    except (EOFError, Interruption):
        raise
    except OSError as error:
        return _output_failed(error, terminal)
    except Exception as error:
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None  # Python wraps one that lands in a class's creation
        if os.environ.get("TRACKER_DEBUG"):
            raise
        hint = "Check the file with: tracker verify\nFor a bug report, run it with TRACKER_DEBUG=1."
        terminal.out.complain(TrackerError(f"Something unforeseen went wrong: {error!r}.", hint))
        return 1
    return 0
