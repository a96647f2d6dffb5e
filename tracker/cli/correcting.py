"""Reading edits as they are typed, and getting consent for what they would do."""

from collections.abc import Callable, Sequence
from typing import Any

import typer

from tracker.cli.calls import ARGUMENTS, Args, WrongUsage
from tracker.cli.lines import split
from tracker.cli.parsing import parse, word_sorter
from tracker.cli.render import corrections, entries
from tracker.cli.terminal import Terminal
from tracker.engine.kinds import WHY
from tracker.errors import NeedsConsent, Refusal, TrackerError
from tracker.game.catalogue import COMMANDS
from tracker.history.edits import VERBS
from tracker.history.places import parse_key, parse_target
from tracker.presentation.suggestions import spell_advice
from tracker.services.declarations import CONSENT
from tracker.support.text import choose, lookalike_hint, plural

# An edit pasted from a command line has a reason, though the correction has one of its own.
_sort_edit = word_sorter((WHY,))


def inner_command(terminal: Terminal, words: Sequence[str]) -> tuple[str, Args]:
    """The command after `--` in an amend or an insert."""
    if len(words) == 1:
        words = split(words[0])
    call = parse(words[1:] if words[:1] == ["tracker"] else words)
    if isinstance(call, int):
        raise typer.Exit(call)
    if call.name not in COMMANDS or call.name == "init" or call.args.pop("dry_run", False):
        raise Refusal(
            f"{call.name} does not record one entry of the story, so it cannot stand here.",
            "Give a command such as board roll, action injury or character wound.",
        )
    if call.campaign and terminal.file not in (None, call.campaign):
        raise WrongUsage("--campaign names two different files. Give it once.")
    terminal.json, terminal.file = terminal.json or call.json, call.campaign or terminal.file
    return call.name, call.args


def inner_command_and_consent(
    terminal: Terminal, words: Sequence[str], consent: dict[str, bool]
) -> tuple[tuple[str, Args], dict[str, bool]]:
    """Told to type it again with `--recompute`, people add that at the end, past the `--`."""
    switches = {each.shown_as: each.name for each in CONSENT}
    while True:
        try:
            return inner_command(terminal, words), consent
        except WrongUsage:
            if len(words) == 1 or words[-1] not in switches:
                raise
            words, consent = words[:-1], consent | {switches[words[-1]]: True}


def _edits_on(terminal: Terminal, line: str) -> list[tuple[Any, ...]]:
    words = split(line)
    verb, *rest = words[1:] if words[0] == "tracker" and words[1:] else words
    verb = choose(verb, VERBS, "edit")
    head, command = (
        (rest[: rest.index("--")], rest[rest.index("--") + 1 :]) if "--" in rest else (rest, [])
    )
    try:
        head = _sort_edit(head)[ARGUMENTS] or []
    except WrongUsage as error:
        raise WrongUsage(error.message, "correct") from None
    if verb in ("void", "restore") and head and not command:
        return [(verb, parse_key(number)) for number in head]
    if verb in ("amend", "insert") and len(head) == 1 and command:
        return [(verb, parse_target(verb, head[0]), *inner_command(terminal, command))]
    form = "N..." if verb in ("void", "restore") else "N -- COMMAND"
    raise Refusal(f"Write it as: {verb} {form}")


def read_edits(terminal: Terminal, text: str) -> list[tuple[Any, ...]]:
    edits, problems = [], []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip() and not line.lstrip().startswith("#"):
                edits += _edits_on(terminal, line)
        except TrackerError as error:
            error.advise([lookalike_hint(line), *error.advice])
            advice = spell_advice(error.advice, terminal.out.prefix)
            problems.append(f"  Line {number}: {error.message} {advice}".rstrip())
    if problems:
        head = f"The correction has {plural(len(problems), 'problem')}:"
        raise Refusal("\n".join([head, *problems[:50]]), "Nothing was written.")
    return edits


def submit(terminal: Terminal, make: Callable[..., Any], **consent: bool) -> None:
    try:
        result = make(**consent)
    except NeedsConsent as needed:
        terminal.show(needed.preview, corrections.preview)
        if not terminal.interactive:
            raise
        terminal.out.gap()
        if terminal.ask("Go ahead", ("yes", "no"), "for no").lower() not in ("y", "yes"):
            raise Refusal("The correction was not made.", needed.advice) from None
        result = make(recompute=True, cascade=True, head=needed.preview["head"])
        terminal.out.entry(result["entry"], result["lines"])
    else:
        terminal.show(result, corrections.made)
    if not (terminal.json or terminal.guided):
        entries.upcoming(terminal.out, result["next"])
