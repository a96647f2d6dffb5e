"""Running one command line, and turning whatever goes wrong into words and an exit status."""

import os
import re
import sys
from collections.abc import Sequence

import typer

from tracker.cli.app import parse
from tracker.cli.frame import Call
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
    if sys.stderr.isatty():
        from tracker.cli.progress import Watch

        table.out.watch = table.out.watch or Watch()
        table.out.watch.start()
    try:
        call.action(table, call.name, dict(call.args))
        sys.stdout.flush()
    except TrackerError as error:
        error.hint = error.hint or f"For examples: tracker {call.name} --help"
        raise
    finally:
        table.out.settle()
        table.close()
        table.json, table.file = before


def _silence_stdout() -> None:
    """So that Python does not complain again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def run(words: Sequence[str], table: Table) -> int:
    try:
        call = parse(words)
        if isinstance(call, int):
            return call
        perform(call, table)
    except typer.Exit as exit:
        return exit.exit_code
    except typer.TyperException as error:
        if type(error).__name__ == "NoArgsIsHelpError":
            print(error.format_message(), file=sys.stderr)
        else:
            table.out.complain(usage_problem(error))
        return error.exit_code
    except TrackerError as error:
        table.out.complain(error)
        return 1
    except (KeyboardInterrupt, EOFError, Interruption):
        if table.guided:
            raise
        print("\nStopped. An entry is written whole or not at all: tracker log", file=sys.stderr)
        return 130
    except BrokenPipeError:  # whoever was reading, such as `head`, has seen enough
        _silence_stdout()
    except OSError as error:
        _silence_stdout()
        hint = "The command itself may have been recorded: tracker log"
        table.out.complain(
            TrackerError(f"The output could not be written: {error.strerror}.", hint)
        )
        return 1
    except Exception as error:
        if os.environ.get("TRACKER_DEBUG"):
            raise
        hint = "Check the file with: tracker verify\nFor a bug report, run it with TRACKER_DEBUG=1."
        table.out.complain(TrackerError(f"Something unforeseen went wrong: {error!r}.", hint))
        return 1
    return 0
