"""The first words of all commands. The top-level help needs no more, so this imports no game."""

from tracker.engine.topics import AT_THE_TABLE, HISTORY, MISTAKES, MONEY, SECTIONS, THE_FILE, Topic
from tracker.game import subjects

# Those that belong to no one subject of the game.
_OWN_TOPICS = (
    Topic("serve", AT_THE_TABLE, 5, "Run the table in a browser, with the players' phones."),
    Topic("play", AT_THE_TABLE, 10, "One running prompt that guides a whole game night."),
    Topic("status", AT_THE_TABLE, 20, "Open fights, rolls due, pending deeds, prisoners."),
    Topic("odds", AT_THE_TABLE, 60, "Exact chances for a boarding or an action."),
    Topic("audit", MONEY, 50, "Who earned what, for which deed, and whether paid."),
    Topic("why", MONEY, 60, "Trace an award, wound, ransom or payout to its dice."),
    Topic("log", HISTORY, 10, "Read the ship's log."),
    Topic("show", HISTORY, 20, "One entry in full."),
    Topic("replay", HISTORY, 30, "Tell a game session again."),
    Topic("diff", HISTORY, 40, "What changed between two points."),
    Topic("fork", HISTORY, 50, "Start a new campaign file from any point."),
    Topic("undo", MISTAKES, 10, "Take back the last entries."),
    Topic("redo", MISTAKES, 20, "Bring back what was just undone."),
    Topic("void", MISTAKES, 30, "Strike out old entries."),
    Topic("restore", MISTAKES, 40, "Bring back removed entries."),
    Topic("amend", MISTAKES, 50, "Replace an old entry."),
    Topic("insert", MISTAKES, 60, "Put a forgotten entry in its place."),
    Topic("correct", MISTAKES, 70, "Make several edits together."),
    Topic("demo", THE_FILE, 20, "Play a sample campaign."),
    Topic("cards", THE_FILE, 40, "Search the Pirates CSG card list."),
    Topic("export", THE_FILE, 60, "Write the log or a spreadsheet."),
    Topic("chronicle", THE_FILE, 70, "Write one HTML page for the players."),
    Topic("verify", THE_FILE, 80, "Check the file and its hash chain."),
    Topic("rebuild", THE_FILE, 90, "Work the books out afresh from the log."),
    Topic("backup", THE_FILE, 100, "Copy the campaign safely."),
    Topic("recover", THE_FILE, 110, "Save a damaged campaign into a new file."),
)


def _in_order(topic: Topic) -> tuple[int, int]:
    return SECTIONS.index(topic.section), topic.position


# By their words, in the order of the help.
TOPICS = {each.word: each for each in sorted((*_OWN_TOPICS, *subjects.topics()), key=_in_order)}
