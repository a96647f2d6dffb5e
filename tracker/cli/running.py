"""Running one command line, and turning whatever goes wrong into words and an exit status."""

import os
import re
import sys
from collections.abc import Sequence

import typer

from tracker.cli.frame import Call
from tracker.cli.output import flush, reader_left, silence
from tracker.cli.parsing import parse
from tracker.cli.table import Table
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


def perform(call: Call, table: Table) -> None:
    before = table.json, table.file
    table.json, table.file = call.json or table.json, call.campaign or table.file
    table.watch_for((table.path, *call.files))
    if sys.stderr.isatty():
        from tracker.cli.progress import Watch

        table.out.watch = table.out.watch or Watch()
        table.out.watch.start()
    try:
        call.action(table, call.name, dict(call.args))
    except TrackerError as error:
        error.hint = error.hint or f"For examples: tracker {call.name} --help"
        raise
    finally:
        table.out.settle()
        table.close()
        table.json, table.file = before
        flush()


def _output_failed(error: OSError, table: Table) -> int:
    silence(sys.stdout)
    if reader_left(error):
        return 0
    done = table.has_written and not table.piecemeal
    hint = "The command itself was carried out, so do not type it again." if done else ""
    table.out.complain(TrackerError(f"The output could not be written: {error.strerror}.", hint))
    return 0 if done else 1


def run(words: Sequence[str], table: Table) -> int:
    """Ctrl-C is left to the caller, since it must also stop a script or guided play."""
    try:
        call = parse(words)
        if isinstance(call, int):
            flush()
            return call
        perform(call, table)
    except typer.Exit as exit:
        return exit.exit_code
    except typer.TyperException as error:
        if type(error).__name__ == "NoArgsIsHelpError":
            table.out.remark(error.format_message(), aside=True)
        else:
            table.out.complain(usage_problem(error))
        return error.exit_code
    except TrackerError as error:
        table.out.complain(error)
        return 1
    except (EOFError, Interruption):
        raise
    except OSError as error:
        return _output_failed(error, table)
    except Exception as error:
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None  # Python wraps one that lands in a class's creation
        if os.environ.get("TRACKER_DEBUG"):
            raise
        hint = "Check the file with: tracker verify\nFor a bug report, run it with TRACKER_DEBUG=1."
        table.out.complain(TrackerError(f"Something unforeseen went wrong: {error!r}.", hint))
        return 1
    return 0
