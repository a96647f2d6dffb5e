"""The edits of a correction as it is drawn up, each with the form of the command it puts in."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tracker.campaign import Campaign
from tracker.errors import Refusal
from tracker.game.catalogue import COMMANDS, REGISTRY
from tracker.history.edits import VERBS
from tracker.presentation.suggestions import Blank, SuggestedEdit, Suggestion, edit_line, suggest
from tracker.queries.entries import some_entries
from tracker.services.lines import read_call, split
from tracker.support.text import choose
from tracker.web.forms.form import Form
from tracker.web.forms.links import call_in, without_blanks
from tracker.web.forms.offers import declared

TAKE_A_COMMAND = ("amend", "insert")
_DOING = {
    "amend": "Change",
    "insert": "Add before",
    "restore": "Bring back",
    "void": "Strike out",
}


class EditForm(NamedTuple):
    verb: str
    targets: tuple[str, ...]  # several only for a void or a restore
    form: Form | None = None

    @property
    def heading(self) -> str:
        doing = f"{_DOING[self.verb]} {some_entries(self.targets)}"
        return f"{doing}: {self.form.declaration.title}" if self.form else doing

    @property
    def described(self) -> str:
        typed = self.form.typed.values() if self.form else ()
        given = ", ".join(value for values in typed for value in values)
        return f"{self.heading} ({given})" if given else self.heading

    def for_campaign(self, campaign: Path) -> list[tuple[Any, ...]]:
        command = (self.form.declaration.name, self.form.args(campaign)) if self.form else ()
        return [(self.verb, target, *command) for target in self.targets]


def new_edit(
    verb: str, targets: list[str], command: str = "", args: Mapping[str, object] | None = None
) -> EditForm:
    verb = choose(verb, VERBS, "edit")
    if not targets:
        raise Refusal("Give the number of an entry.")
    if verb not in TAKE_A_COMMAND:
        return EditForm(verb, tuple(targets))
    if not command:
        raise Refusal("Choose what kind of entry it is.")
    form = Form(REGISTRY.command_named(command).declaration())
    return EditForm(verb, (targets[0],), form.fill(args or {}))


def as_it_stands(campaign: Campaign, entry: str) -> tuple[str, dict[str, object]] | None:
    """An entry's command and keywords. An undo or a correction has none, unless it only inserts."""
    shown = campaign.ask("show", entry=entry)
    shown = shown.get("inserted", shown)
    if shown["kind"] != "game" or not shown["command"]:
        return None
    return call_in(shown["command"])


def edit_of(campaign: Campaign, verb: str, targets: list[str], command: str = "") -> EditForm:
    """An amendment comes filled in, as far as the entry's own keywords fit the command."""
    for target in targets:
        campaign.ask("show", entry=target)  # which refuses a number that is no entry's
    if verb != "amend" or not targets:
        return new_edit(verb, targets, command)
    stands = as_it_stands(campaign, targets[0])
    if not stands:
        raise Refusal(f"Entry {targets[0]} is no part of the story, so it has nothing to change.")
    return new_edit(verb, targets, command or stands[0], stands[1])


def edit_in(line: str) -> EditForm | None:
    """From one of a preview's remedies: `void 3 4`, or `insert 3 -- ship repair Zephyr`."""
    if line.strip().partition(" ")[0] not in VERBS:
        return None
    verb, *rest = split(line)
    if "--" not in rest:
        return new_edit(verb, rest)
    cut = rest.index("--")
    command, args = read_call(rest[cut + 1 :], declared())
    return (
        new_edit(verb, rest[:cut], command, without_blanks(args)) if command in COMMANDS else None
    )


def insertion_line(before: str, command: Suggestion) -> str:
    """As `edit_in` reads it, with each blank spelt so that its field is left empty."""

    def marked(value: object) -> object:
        return Blank("<blank>") if isinstance(value, Blank) else value

    options = {name: marked(value) for name, value in command.options.items()}
    spelt = suggest(command.command, *map(marked, command.arguments), **options)
    return edit_line(SuggestedEdit("insert", (before,), spelt))
