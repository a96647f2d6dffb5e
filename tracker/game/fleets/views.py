"""The standings as people read them."""

from tracker.game.fleets.queries import CharacterStanding, StandingsJson
from tracker.presentation.columns import Ask, Column, Export, Listing, Page, Row, Writer, shows
from tracker.presentation.messages import Message, either

_MOST_STANDINGS = 30


FLEETS = Listing(
    query="standings",
    part="fleets",
    columns=(
        Column("name", "Fleet"),
        Column("ships", "Ships", "count"),
        Column("taken", "Taken", "count"),
        Column("lost", "Lost", "count"),
        Column("gold", "Gold", "money"),
    ),
)
CHARACTERS = Listing(
    query="standings",
    part="characters",
    columns=(
        Column(
            "name", "Character", words=lambda who: f"{who['name']} (dead)" if who["dead"] else None
        ),
        Column("player", "Player"),
        Column("dead"),
        Column("deeds", "Deeds", "count"),
        Column("extra_shares", "Extra", "shares"),
        Column("prize_money", "Prize money", "money"),
    ),
)
_FIGURES = (*FLEETS.columns[1:], *CHARACTERS.columns[1:])


def _as_one_table(ask: Ask) -> list[Row]:
    table, blank = ask("standings"), dict.fromkeys(column.key for column in _FIGURES)
    kinds = (("fleet", table["fleets"]), ("character", table["characters"]))
    return [{**blank, "kind": kind, **row} for kind, rows in kinds for row in rows]


BOTH = Listing(
    columns=(Column("kind"), Column("name"), *_FIGURES),
    export=Export(
        "standings",
        "How each fleet and each character has done",
        position=60,
        rows=_as_one_table,
        known_by=tuple(column.key for column in _FIGURES),
    ),
)


def _playing(who: CharacterStanding) -> bool:
    return bool(who["player"]) and not who["dead"]


@shows("standings", overview=Page("standings"))
def standings(out: Writer, table: StandingsJson) -> None:
    session, people = table["session"], table["characters"]
    out.say(f"Standings of session {session}" if session else "Standings", "title")
    shown = [who for place, who in enumerate(people) if place < _MOST_STANDINGS or _playing(who)]
    for listing, rows in ((FLEETS, table["fleets"]), (CHARACTERS, shown)):
        if rows:
            out.gap()
            out.listing(listing, rows)
    if more := len(people) - len(shown):
        out.say(Message(f"And {more:,} more", either(", which {json} lists"), "."), "quiet")
    if not people and not table["fleets"]:
        out.say("No fleet or player's character is on the books yet.")
