"""Actions and their odds as people read them."""

from collections.abc import Iterator
from fractions import Fraction

from tracker.game.actions.queries import ActionJson, ActionOddsJson, RollJson, SpecialEventJson
from tracker.presentation.columns import Column, Listing, Row, Writer, shows
from tracker.presentation.suggestions import suggest
from tracker.queries.views.phrases import STAND_IN, facts, marked
from tracker.rules.rulebook import NOTHING
from tracker.rules.terms import percent, term

_DUE = {
    "outcome": "the outcome",
    "injury": "an injury roll",
    "event": "an event roll",
    "resolve": "the event's result",
}


ACTIONS = Listing(
    query="action list",
    columns=(
        Column("id", "No.", "number"),
        Column("date", "When", "date"),
        Column("ship", "Ship", link=lambda action: suggest("action show", action["id"])),
        Column("enemy", "Enemy"),
        Column("party", "Party", "count", lambda action: len(action["party"])),
        Column("outcome", "Outcome", words=lambda a: facts(a["outcome"], a["open"] and "open")),
    ),
    empty="There has been no action yet.",
    chronological=True,
)


def event_words(event: SpecialEventJson) -> str:
    if event["kind"] == NOTHING:
        return "no event"
    return facts(
        term(event["kind"]),
        event["feat"],
        event["foe"] and f"against {event['foe']}",
        event["result"],
    )


@shows("action show")
def action(out: Writer, found: ActionJson) -> None:
    against = f" against {found['enemy']}" if found["enemy"] else ""
    out.say(f"Action {found['id']}: {found['ship']}{against}", "title")
    out.say(
        facts(
            found["outcome"] or "outcome not yet known", "open" if found["open"] else "over"
        ).capitalize()
    )
    for part in found["party"]:
        stance = facts(part["attitude"], part["duty"] != NOTHING and term(part["duty"]))
        out.heading(f"{part['name']} ({stance})")
        rows: list[tuple[str, RollJson, str]] = [
            (
                "Injury",
                roll,
                f"{term(roll['kind'])}, {roll['damage']} damage" if roll["damage"] else "unhurt",
            )
            for roll in part["injuries"]
        ]
        if part["event"]:
            rows.insert(1, ("Event", part["event"], event_words(part["event"])))
        for label, roll, outcome in rows:
            out.say(roll["sum"], lead=f"  {label:<8}", lead_style="quiet")
            out.say(outcome, lead=" " * 10)
        if part["due"] or part["lapsed"]:
            out.say(
                f"Due: {_DUE[part['due']]}" if part["due"] else "The rest lapsed.", "warning", "  "
            )


def _chances(by_attitude: dict[str, dict[str, str]], quiet_row: str) -> Iterator[Row]:
    """A row for each result of a roll, with its chance under each attitude."""
    for result in next(iter(by_attitude.values())):
        label = quiet_row if result == NOTHING else term(result)
        yield {"": f"  {label}"} | {name: percent(of[result]) for name, of in by_attitude.items()}


@shows("odds action")
def chances(out: Writer, odds: ActionOddsJson) -> None:
    duty = "" if odds["duty"] == NOTHING else f", {term(odds['duty'])}"
    who = f"{odds['name']} ({term(odds['rank'])}{duty}, {odds['hp']} hit points)"
    out.say(f"{who} in a {odds['outcome']}", "title")
    attitudes, blank = odds["attitudes"].items(), dict.fromkeys(odds["attitudes"])
    rows: list[Row] = [
        {"": "First injury roll"} | blank,
        *_chances({name: of["injuries"] for name, of in attitudes}, quiet_row="unhurt"),
        {"": "Event roll"} | blank,
        *_chances({name: of["events"] for name, of in attitudes}, quiet_row="no event"),
        {"": "In all"} | blank,
        {"": "  goes down"} | {name: percent(of["down"]) for name, of in attitudes},
        {"": "  has a shot at a deed"} | {name: percent(of["deed"]) for name, of in attitudes},
        {"": "  expected damage"}
        | {name: f"{float(Fraction(of['expected_damage'])):.1f}" for name, of in attitudes},
    ]
    columns = (
        Column(name, marked(name, stand_in=of["stand_in"]), "number") for name, of in attitudes
    )
    out.listing(Listing((Column("", " "), *columns)), rows)
    out.gap()
    out.say("Further injury rolls are counted; blows in a fight played out are not.", "quiet")
    if any(of["stand_in"] for _, of in attitudes):
        out.tip(STAND_IN)
