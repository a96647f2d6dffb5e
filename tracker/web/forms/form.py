"""One command's form: its fields, what is typed in them, and what is wrong with that."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tracker.engine.inputs import Control, Declaration, Input, Switch
from tracker.engine.kinds import Dice, Encoding, File, Pairs, several
from tracker.errors import TrackerError
from tracker.presentation.messages import for_a_page
from tracker.web.forms import kept_files
from tracker.web.forms.card_list import card_list
from tracker.web.forms.choices import Choices, Option
from tracker.web.forms.problems import Problem, problem_of

# The screen deals with these itself: by its preview, its consent, and the uploaded card list.
_NOT_FIELDS = ("dry_run", "recompute", "cascade", "cards", "cards_encoding")
_MOST_UNFOLDED = 6


class Field(NamedTuple):
    name: str  # as it is posted
    label: str
    hint: str
    control: Control
    values: list[str]
    options: list[Option]
    example: str
    required: bool
    many: bool
    folded: bool
    problem: Problem | None
    kept: Path | None  # a file that was uploaded earlier, whose token is the value


def _example(wanted: Input) -> str:
    """The shape of a value that has parts, such as `name=amount`."""
    if not (isinstance(wanted.kind, Pairs) or "[" in wanted.label):
        return ""
    shape = wanted.label.lower()
    shortest = shape.partition("[")[0] + shape.rpartition("]")[2] if "[" in shape else shape
    longest = shape.replace("[", "").replace("]", "")
    return shape if shortest == shape else f"{shortest}, or {longest}"


class Form:
    """`prefix` keeps its fields apart from those of other forms on the page."""

    def __init__(self, declaration: Declaration, prefix: str = "") -> None:
        self.declaration = declaration
        self.prefix = prefix
        self.inputs = [each for each in declaration.inputs if each.name not in _NOT_FIELDS]
        if not self.takes_a_file:  # then an encoding could only be the card list's
            self.inputs = [each for each in self.inputs if not isinstance(each.kind, Encoding)]
        self.typed: dict[str, list[str]] = {}
        self.problems: dict[str, Problem] = {}
        self.problem: Problem | None = None  # one that concerns no single field

    def fill(self, args: Mapping[str, object]) -> "Form":
        """From a command's keywords. A file's name is no upload, so it is left out."""
        for each in self.inputs:
            if not isinstance(each.kind, File):
                given = several(args.get(each.name))
                self.typed[each.name] = ["on" if value is True else str(value) for value in given]
        return self

    def read(self, values: Callable[[str], list[str]], uploads: Mapping[str, Path]) -> "Form":
        """From an address or a post. Empty fields were not given."""
        for each in self.inputs:
            name = self.prefix + each.name
            typed = [value for value in values(name) if value.strip()]
            if isinstance(each.kind, File):
                tokens = [kept_files.keep(uploads[name])] if name in uploads else typed
                typed = [token for token in tokens if kept_files.kept(token)]
            self.typed[each.name] = typed
        return self

    @property
    def lacking(self) -> list[Input]:
        return [each for each in self.inputs if each.required and not self.typed.get(each.name)]

    @property
    def refused(self) -> bool:
        return bool(self.problems or self.problem)

    @property
    def takes_a_file(self) -> bool:
        return any(isinstance(each.kind, File) for each in self.inputs)

    @property
    def takes_dice(self) -> bool:
        return any(isinstance(each.kind, Dice) for each in self.inputs)

    def check(self) -> bool:
        """Whether it is complete. All that is missing is marked at once."""
        for each in self.lacking:
            verb = "Choose a file" if isinstance(each.kind, File) else "Fill this in"
            self.problems[each.name] = Problem(f"{verb}: it is needed.")
        for each in self.inputs:
            if len(self.typed.get(each.name, ())) > 1 and not each.many:
                self.problems[each.name] = Problem("This takes one value, but was given several.")
        return not self.refused

    def args(self, campaign: Path) -> dict[str, Any]:
        """The keywords for `Campaign`."""
        args: dict[str, Any] = {}
        for each in self.inputs:
            values: list[Any] = self.typed.get(each.name, [])
            if isinstance(each.kind, File):
                values = [kept_files.kept(token) for token in values]
            elif isinstance(each.kind, Switch):
                values = [True for value in values if value.lower() not in ("false", "off", "0")]
            if values:
                args[each.name] = values if each.many else values[0]
        takes_cards = any(each.name == "cards" for each in self.declaration.inputs)
        if takes_cards and (cards := card_list(campaign)):
            args["cards"] = cards
        return args

    def refuse(self, error: TrackerError) -> None:
        problem = problem_of(error, self.declaration)
        if error.about and any(each.name == error.about for each in self.inputs):
            self.problems[error.about] = problem
        else:
            self.problem = problem

    def _folded(self) -> set[str]:
        usual = [each for each in self.inputs if each.required or not each.rare]
        unfolded = usual if len(usual) <= _MOST_UNFOLDED + 1 else usual[:_MOST_UNFOLDED]
        return {
            each.name
            for each in self.inputs
            if each not in unfolded and not (each.required or each.positional)
        }

    def fields(self, choices: Choices) -> list[Field]:
        folded = self._folded()
        return [self._field(each, choices, each.name in folded) for each in self.inputs]

    def _field(self, wanted: Input, choices: Choices, folded: bool) -> Field:
        values, titles = self.typed.get(wanted.name, []), self.declaration.titles
        control = "text" if wanted.many and wanted.kind.control == "select" else wanted.kind.control
        return Field(
            name=self.prefix + wanted.name,
            label=titles[wanted.name],
            hint=for_a_page(wanted.help if wanted.hint is None else wanted.hint, titles),
            control=control,
            values=values,
            options=choices.offered_for(wanted.kind),
            example=_example(wanted),
            required=wanted.required,
            many=wanted.many,
            folded=folded,
            problem=self.problems.get(wanted.name),
            kept=kept_files.kept(values[0]) if values and control == "file" else None,
        )
