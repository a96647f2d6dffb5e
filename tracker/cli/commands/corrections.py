"""Taking back and correcting."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tracker.cli.calls import WrongUsage
from tracker.cli.commands import handles
from tracker.cli.terminal import Terminal
from tracker.services import declarations


def _show_step(terminal: Terminal, result: Any) -> None:
    from tracker.cli.render import corrections, entries

    terminal.show(result, corrections.stepped)
    if not (terminal.json or terminal.guided):
        entries.upcoming(terminal.out, result["next"])


@handles(declarations.UNDO)
def undo(terminal: Terminal, count: str | None) -> None:
    _show_step(terminal, terminal.campaign.undo(1 if count is None else int(count)))


@handles(declarations.REDO)
def redo(terminal: Terminal, count: str | None) -> None:
    _show_step(terminal, terminal.campaign.redo(1 if count is None else int(count)))


def _submit(terminal: Terminal, make: Callable[..., Any], consent: Mapping[str, bool]) -> None:
    from tracker.cli.correcting import submit

    submit(terminal, make, **consent)


def _correct(
    terminal: Terminal, name: str, edits: list[Any], reason: str | None, consent: dict[str, bool]
) -> None:
    if reason is None and not consent["dry_run"]:
        raise WrongUsage("Missing option --reason.", name)
    _submit(terminal, partial(terminal.campaign.correct, edits, reason), consent)


@handles(declarations.VOID)
def void(terminal: Terminal, entries: list[str], reason: str | None, **consent: bool) -> None:
    _correct(terminal, "void", [("void", n) for n in entries], reason, consent)


@handles(declarations.RESTORE)
def restore(terminal: Terminal, entries: list[str], reason: str | None, **consent: bool) -> None:
    _correct(terminal, "restore", [("restore", n) for n in entries], reason, consent)


@handles(declarations.AMEND)
def amend(
    terminal: Terminal, entry: str, command: list[str], reason: str | None, **consent: bool
) -> None:
    from tracker.cli.correcting import inner_command_and_consent

    inner, consent = inner_command_and_consent(terminal, command, consent)
    _correct(terminal, "amend", [("amend", entry, *inner)], reason, consent)


@handles(declarations.INSERT)
def insert(
    terminal: Terminal, entry: str, command: list[str], reason: str | None, **consent: bool
) -> None:
    from tracker.cli.correcting import inner_command_and_consent

    inner, consent = inner_command_and_consent(terminal, command, consent)
    _correct(terminal, "insert", [("insert", entry, *inner)], reason, consent)


@handles(declarations.SESSION_UNDO)
def session_undo(terminal: Terminal, number: str, reason: str | None, **consent: bool) -> None:
    _submit(terminal, partial(terminal.campaign.undo_session, number, reason), consent)


@handles(declarations.BOARD_LOSE)
def board_lose(terminal: Terminal, ship: str | None, loss: str, **consent: bool) -> None:
    _submit(terminal, partial(terminal.campaign.choose_loss, loss, ship), consent)


@handles(declarations.CORRECT)
def correct(
    terminal: Terminal, file: str, reason: str | None, encoding: str | None, **consent: bool
) -> None:
    from tracker.cli.correcting import read_edits
    from tracker.cli.piped import read_input

    text = read_input(terminal, file, encoding, "a list of edits")
    _correct(terminal, "correct", read_edits(terminal, text), reason, consent)
