"""Running one command line, and turning whatever goes wrong into words and an exit status."""

import os
import sys
from collections.abc import Sequence

import typer

from tracker.cli.calls import Call, WrongUsage, help_tip
from tracker.cli.output import flush, reader_left, silence
from tracker.cli.parsing import parse
from tracker.cli.terminal import Terminal
from tracker.errors import TrackerError
from tracker.presentation.suggestions import Tip, tip
from tracker.support.text import lookalike_hint


class Interruption(Exception):
    """In guided play, a command was typed where an answer was expected."""


def _in_campaign(line: str | Tip, file: str) -> str | Tip:
    """Pasted without `--campaign`, a suggested command would go to another campaign."""
    if isinstance(line, str) or "campaign" in line.suggestion.options:
        return line
    options = {**line.suggestion.options, "campaign": file}
    return Tip(line.text, line.suggestion._replace(options=options))


def _carry_campaign(error: TrackerError, file: str | None) -> TrackerError:
    if file:
        error.advise([_in_campaign(line, file) for line in error.advice])
    return error


def perform(call: Call, terminal: Terminal) -> None:
    json_before, file_before = terminal.json, terminal.file
    terminal.json, terminal.file = call.json or terminal.json, call.campaign or terminal.file
    terminal.watch_for((terminal.path, *call.files))
    if sys.stderr.isatty():
        from tracker.cli.progress import Watch

        terminal.out.watch = terminal.out.watch or Watch()
        terminal.out.watch.start()
    try:
        call.handler(terminal, call.name, dict(call.args))
    except TrackerError as error:
        # What is typed at `play`'s prompt goes to its campaign without being told.
        understood = terminal.guided and terminal.file == file_before
        if not (understood or isinstance(error, WrongUsage)):
            _carry_campaign(error, terminal.file)
        error.advise(error.advice or help_tip(call.name))
        raise
    finally:
        terminal.out.settle()
        terminal.close()
        terminal.json, terminal.file = json_before, file_before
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
    file = None if terminal.guided else terminal.file
    try:
        call = parse(words)
        if isinstance(call, int):
            flush()
            return call
        file = call.campaign or file
        perform(call, terminal)
    except typer.Exit as exit:
        return exit.exit_code
    except WrongUsage as error:
        if error.page:
            terminal.out.remark(error.page, aside=True)
        else:
            error.advise([lookalike_hint(" ".join(words)), *error.advice])
            terminal.out.complain(error)
        return 2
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
        unforeseen = TrackerError(
            f"Something unforeseen went wrong: {error!r}.",
            [
                tip("Check the file with", "verify"),
                "For a bug report, run it with TRACKER_DEBUG=1.",
            ],
        )
        terminal.out.complain(_carry_campaign(unforeseen, file))
        return 1
    return 0
