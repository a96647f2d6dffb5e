"""What undo, redo and the corrections take, for any front end that offers them."""

from tracker.engine.inputs import Declaration, Input, Kind, argument, declare, switch
from tracker.engine.kinds import DRY_RUN, ENCODING, ENTRY, FILE, WHY, Number
from tracker.game.boardings.commands import LOSS, WHICH_BOARDING


class InnerCommand(Kind):
    """Another whole command, which a correction puts into the story."""

    label = "COMMAND"


CONSENT = (
    switch("recompute", "Let later entries come out differently."),
    switch("cascade", "Drop later entries that become impossible."),
    DRY_RUN,
)
_COUNT = argument("count", Number("count", 1, 10**9), "Default: 1.", label="COUNT", required=False)
_ONE_ENTRY = argument("entry", ENTRY, "An entry's number.")
_ENTRIES = argument("entries", ENTRY, "Entries' numbers.", many=True)
_COMMAND = argument("command", InnerCommand(), "Without the word tracker.", many=True)


def _correction(
    name: str,
    help: str,
    examples: tuple[str, ...],
    inputs: tuple[Input, ...],
    title: str,
    synonyms: tuple[str, ...] = (),
) -> Declaration:
    return declare(name, help, examples, (*inputs, *CONSENT), title, synonyms)


UNDO = declare(
    "undo",
    "Take back the last entries or corrections. The log keeps them.",
    examples=("undo", "undo 3"),
    inputs=(_COUNT,),
)
REDO = declare(
    "redo",
    "Bring back what was just undone, with the same dice.",
    examples=("redo",),
    inputs=(_COUNT,),
)
VOID = _correction(
    "void",
    "Strike entries out of the story, and work out what followed again.",
    examples=('void 17 --reason "never happened"', 'void 21 22 --reason "wrong ship" --recompute'),
    inputs=(_ENTRIES, WHY),
    title="Strike entries out",
    synonyms=("delete", "remove", "mistake"),
)
RESTORE = _correction(
    "restore",
    "Bring back voided, dropped or undone entries, with their dice.",
    examples=('restore 17 --reason "it did happen"',),
    inputs=(_ENTRIES, WHY),
    title="Bring entries back",
)
AMEND = _correction(
    "amend",
    "Replace an entry's command. It keeps its number, and any dice not restated.",
    examples=('amend 17 --reason "misread a die" -- action injury Anne --dice 6,4',),
    inputs=(_ONE_ENTRY, _COMMAND, WHY),
    title="Change an entry",
    synonyms=("correct", "fix", "edit", "mistake", "wrong"),
)
INSERT = _correction(
    "insert",
    "Put a forgotten entry into the story, just before entry N.",
    examples=('insert 17 --reason "forgot it" -- character wound Anne 2',),
    inputs=(_ONE_ENTRY, _COMMAND, WHY),
    title="Add a forgotten entry",
)
CORRECT = _correction(
    "correct",
    """Make several edits, judged together.

    Each line is one of:
      void N...
      restore N...
      amend N -- COMMAND
      insert N -- COMMAND
    """,
    examples=('correct edits.txt --reason "it was Anne who took the flag" --recompute',),
    inputs=(argument("file", FILE, "One edit a line; - reads standard input."), WHY, ENCODING),
    title="Correct several entries at once",
)
SESSION_UNDO = _correction(
    "session undo",
    "Void a whole game session, the last or any other.",
    examples=(
        "session undo 2 --dry-run",
        'session undo 2 --reason "we are replaying it" --cascade',
    ),
    inputs=(
        argument("number", Kind(), "The game session's number.", label="N"),
        WHY._replace(required=False),
    ),
    title="Take back a whole session",
)
BOARD_LOSE = _correction(
    "board lose",
    "Choose the latest round's loss again. The dice stay.",
    examples=("board lose mast", "board lose Zephyr Oarsman"),
    inputs=(WHICH_BOARDING, argument("loss", LOSS, "What is given up instead.")),
    title="Choose a round's loss again",
)
