"""A refusal as a form shows it: in the form's words, beside the field that it concerns."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tracker.engine.inputs import Declaration, Input, declare
from tracker.engine.kinds import Dice, Encoding, File
from tracker.errors import Question, TrackerError
from tracker.presentation.suggestions import Tip
from tracker.support.text import normalised, shown
from tracker.web.forms.kept_files import without_folders
from tracker.web.forms.links import Link, link_in, link_to
from tracker.web.forms.wording import in_plain_words

NO_FORM = declare("", "", (), ())
_ENDS_IN_A_COMMAND = re.compile(r"(?P<text>.*): (?P<command>tracker [^\n]*)", re.DOTALL)


class Advice(NamedTuple):
    text: str
    link: Link | None = None


class Problem(NamedTuple):
    message: str
    advice: tuple[Advice, ...] = ()


def advice_in(line: str | Tip, declaration: Declaration = NO_FORM) -> Advice:
    """A warning is already spelt for a terminal, so its command is read back."""
    if isinstance(line, Tip):
        text, link = line.text, link_to(line.suggestion)
    elif (spelt := _ENDS_IN_A_COMMAND.fullmatch(line)) and (link := link_in(spelt["command"])):
        text = spelt["text"]
    else:
        text, link = line, None
    return Advice(without_folders(in_plain_words(text.strip(), declaration)), link)


def problem_of(error: TrackerError, declaration: Declaration = NO_FORM) -> Problem:
    advice = (advice_in(line, declaration) for line in error.advice)
    return Problem(without_folders(in_plain_words(error.message, declaration)), tuple(advice))


def _parts(values: list[str]) -> Iterator[str]:
    """What was typed, and each half of a pair such as `Anne=40` or `Anne:heroic`."""
    for value in values:
        yield value.strip()
        yield from filter(None, map(str.strip, re.split("[=:]", value)))


def input_at_fault(
    error: TrackerError, inputs: list[Input], typed: Mapping[str, list[str]]
) -> Input | None:
    """Refusals do not say which input they are about, so this goes by what they mention."""
    message = without_folders(error.message)
    advice = " ".join(line for line in error.advice if isinstance(line, str))

    def asked_for(each: Input) -> bool:
        purpose = each.kind.purpose if isinstance(each.kind, Dice) else None
        return isinstance(error, Question) and error.key in (each.name, purpose)

    def quoted(each: Input) -> bool:
        return any(shown(part) in message for part in _parts(typed.get(each.name, [])))

    def described(each: Input) -> bool:
        """Text that is too long, or holds a control character, is not repeated."""
        values = typed.get(each.name, [])
        controls = {ord(letter) for value in values for letter in value if not letter.isprintable()}
        too_long = any(f"has {len(value.strip()):,} characters" in message for value in values)
        return too_long or any(f"(U+{code:04X})" in message for code in controls)

    def called(each: Input) -> bool:
        what = getattr(each.kind, "what", None)
        return bool(what and re.match(rf"(the )?{re.escape(what)}\b", message, re.IGNORECASE))

    def flagged(each: Input) -> bool:
        return not each.positional and bool(
            re.search(rf"{each.shown_as}(?![\w-])", f"{message} {advice}")
        )

    def mentioned(each: Input) -> bool:
        parts = (part for part in _parts(typed.get(each.name, [])) if len(part) > 2)
        return any(normalised(part) in normalised(message) for part in parts)

    def only_dice_left_empty(each: Input) -> bool:
        empty = [one for one in inputs if isinstance(one.kind, Dice) and not filled(one)]
        return empty == [each] and "rolls no dice for an old entry" in advice

    def filled(each: Input) -> bool:
        return bool(typed.get(each.name))

    main = [each for each in inputs if not isinstance(each.kind, Encoding)]
    if len(main) == 1 and filled(main[0]) and isinstance(main[0].kind, File):
        return main[0]
    clues = (asked_for, only_dice_left_empty, quoted, described, called, flagged, mentioned)
    suspects = inputs
    for clue in clues:  # each narrows down what the stronger ones left
        suspects = list(filter(clue, suspects)) or suspects
    suspects = [each for each in suspects if any(clue(each) for clue in clues)]
    return next(filter(filled, suspects), next(iter(suspects), None))
