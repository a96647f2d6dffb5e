"""Labels for inputs, and the terminal's flags put into the words of a form."""

import re

from tracker.engine.inputs import Declaration, Input

# By the input's name, or by the command's and the input's where it means something else there.
_LABELS = {
    "ability": "Abilities",
    "add_ranks": "Add new ranks",
    "all": "All of them",
    "at": "As it stood at",
    "card": "From a card",
    "character capture: by": "Captor",
    "collect": "Collect debts",
    "correct: reason": "Why it is corrected",
    "count": "How many",
    "cut": "Cuts",
    "damage_die": "Damage die",
    "field": "Other details",
    "foe_hp": "Foe's hit points",
    "for_": "Rolled for",
    "from_": "From",
    "guest": "Guests",
    "hp": "Hit points",
    "include": "Also shares",
    "exclude": "Left out",
    "leave_pending": "Divide now",
    "lent": "Lent now",
    "location": "Where it hit",
    "lose": "The loser gives up",
    "no_pin": "Not pinned",
    "notation": "What is rolled",
    "part": "Part",
    "pasted": "Paste the list",
    "pay_to": "Paid to",
    "prize divide: from_": "Paid out of",
    "ransom pay: part": "Part payment",
    "board roll: attacker": "Attacker's dice",
    "board roll: defender": "Defender's dice",
    "session undo: number": "Session",
    "session show: number": "Session",
    "rules": "House rules",
    "set": "Card set",
    "sheet": "Only these sheets",
    "skip": "Steps to skip",
    "values": "Rules to change",
}
# Where the terminal's help would puzzle someone who is looking at a form.
_HINTS = {
    "character add: name": "Needed, unless it is taken from a card.",
    "character add: player": "Who plays them. Leave it empty for one of your own.",
    "character add: ship": "The ship that they sail in.",
    "character add: rank": "A sailor, if not given.",
    "character add: duty": "Their usual post in an action.",
    "prize divide: amount": "Leave it empty to divide all that waits from a prize.",
    "prize divide: prize": "The name of the ship taken, or the prize's number.",
    "rules set: values": "One rule to a line. \u201cSee the rules\u201d lists them.",
    "ship add: name": "Needed, unless it is taken from a card.",
    "ship add: masts": "Needed, unless they are taken from a card.",
    "ship add: faction": "Such as Pirate or Spanish.",
    "ship add: crew": "One crew piece to a line, such as Helmsman.",
    "ship add: equipment": "One piece to a line.",
    "ship add: fleet": "Such as her player's name.",
}
_A_COLUMN = re.compile(r"--column (?P<column>\w+)=(?P<field>\w+)")
_NAMING_THE_CARDS = re.compile(r"Add --cards FILE, or set TRACKER_CARDS.*")
_FOR_A_TERMINAL = re.compile(
    r" ?Repeat for several\.|; repeat for several|; - reads standard input|Repeatable\."
    r"|, or 200 in JSON"
)


def _column_choice(flag: re.Match[str]) -> str:
    column = "its column" if flag["column"] in ("HEADING", "NAME") else f"column {flag['column']}"
    return f"the reading \u201c{flag['field'].lower()}\u201d for {column}"


def label_of(command: str, wanted: Input) -> str:
    plain = wanted.name.rstrip("_").replace("_", " ").capitalize()
    return _LABELS.get(f"{command}: {wanted.name}") or _LABELS.get(wanted.name, plain)


def in_plain_words(text: str, declaration: Declaration) -> str:
    """With each of the command's flags, and any stand-in after it, as its field's label."""
    text = _A_COLUMN.sub(_column_choice, text.replace("or use =skip", "or skip it"))
    text = _NAMING_THE_CARDS.sub("Upload the card list on the Import page.", text)
    for each in declaration.inputs:
        label = f"\u201c{label_of(declaration.name, each)}\u201d"
        if each.positional:
            spelt = rf"(?<=needs )({each.name.upper()}|{re.escape(each.label)})\b"
        else:
            spelt = rf"(?<![\w\"-]){each.shown_as}(?![\w-])( {re.escape(each.label)}(?!\w))?"
        text = re.sub(spelt, label, text)
    return re.sub(rf"^{declaration.name} (?=needs|takes)", "This ", text)


def hint_of(declaration: Declaration, wanted: Input) -> str:
    if hint := _HINTS.get(f"{declaration.name}: {wanted.name}"):
        return hint
    text = _FOR_A_TERMINAL.sub("", wanted.help).replace("Repeat for several:", "Such as")
    return in_plain_words(text.replace("Repeat it,", "Add more lines,"), declaration).strip()
