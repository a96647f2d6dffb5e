"""A prize and its divisions, the audit, and the chain from a coin back to the dice."""

from typing import TypedDict

from tracker.errors import Refusal
from tracker.game.actions.events import roll_sum
from tracker.game.money.queries.awards import (
    AwardJson,
    DeedJson,
    EarnerJson,
    OverdraftJson,
    award_json,
    deed_json,
    overdrafts,
)
from tracker.game.money.records import Award, Deed
from tracker.game.people.records import Person
from tracker.game.prizes.queries.divisions import DivisionJson, division_json
from tracker.game.prizes.queries.payouts import ExplanationJson
from tracker.game.prizes.queries.pending import ForfeitJson, PrizeJson, forfeits_json, prize_json
from tracker.game.prizes.records import Division, Prize
from tracker.history.places import Key, parse_key, public
from tracker.presentation.suggestions import tip
from tracker.queries.entries import how_rolled
from tracker.queries.findings.finding import FindingJson
from tracker.queries.findings.search import findings, findings_about
from tracker.queries.reading.corrections import MentionJson, corrections_between
from tracker.queries.reading.home import company
from tracker.queries.reading.nights import nights_back
from tracker.queries.reading.reader import Asked, by_key, last_entry
from tracker.queries.reading.told import HEADLINES, RollJson, ToldJson, told
from tracker.queries.view import View
from tracker.queries.why import why

DIVISIONS = 3  # of one prize, on a page
CORRECTIONS_REACH = 2_000  # entries that a page of the audit looks through


class PrizePageJson(TypedDict):
    prize: PrizeJson | None
    divisions: list[DivisionJson]
    findings: list[FindingJson]


class AuditedJson(AwardJson):
    roll: RollJson | None  # that led to the deed
    stand_ins: list[str]


class AuditPageJson(TypedDict):
    who: str | None
    earners: list[EarnerJson]
    awards: list[AuditedJson]
    pending: list[DeedJson]
    overdrafts: list[OverdraftJson]
    forfeits: list[ForfeitJson]
    corrections: list[MentionJson]
    findings: list[FindingJson]
    more_findings: int  # that are left out, for the least money
    searched: tuple[int, int] | None  # the first and last entries, unless it was the whole story
    has_older: bool


class WhyPageJson(TypedDict):
    entry: Key
    session: int
    anchor: int
    subject: str
    headline: str
    who: str | None
    payouts: list[ExplanationJson]
    chain: list[ToldJson]  # newest first
    findings: list[FindingJson]
    has_older: bool


def prize_page(view: View, asked: Asked) -> PrizePageJson:
    """By the number of the prize, or of any of its divisions."""
    key = parse_key(asked.key, "a prize")
    division = view.state.find(Division.id_for(key))
    if division:
        prize, divisions = view.state.find(division.prize), [division]
    elif taken := view.state.select(Prize, entry=key):
        prize = taken[0]
        divisions = view.state.each(prize.divisions[::-1][:DIVISIONS])
    else:
        raise Refusal(f"There is no prize {key}.", tip("To list them", "prize pending", all=True))
    return {
        "prize": prize_json(view, prize) if prize else None,
        "divisions": [division_json(view, each) for each in divisions],
        "findings": findings_about(view, [each.when.entry for each in divisions]),
    }


def _audited(view: View, award: Award) -> AuditedJson:
    deed = view.state.find(award.deed)
    thrown = view.state[deed.part].event_roll if deed else None
    roll: RollJson | None = None
    if deed and thrown:
        how = how_rolled(view, view.state[deed.part].entries[1], thrown.typed)
        roll = {"dice": list(thrown.dice), "total": thrown.total, "sum": roll_sum(thrown, how)}
    stand_ins = deed_json(view, deed)["stand_ins"] if deed else []
    return {**award_json(view, award), "roll": roll, "stand_ins": stand_ins}


def audit_page(view: View, asked: Asked) -> AuditPageJson:
    select = view.state.select
    person = by_key(view, Person, asked.who) if asked.who else None
    whose = {"person": person.id} if person else {}
    awards = select(Award, asked.reach, **whose)
    pending = select(Deed, asked.reach, award=None, **whose)
    forfeited = select(Prize, asked.reach, forfeited=True)
    forfeits = [each for prize in forfeited for each in forfeits_json(view, prize)]
    overdrawn = overdrafts(view)
    if person:
        forfeits = [each for each in forfeits if each["name"] == person.name]
        overdrawn = [each for each in overdrawn if each["name"] == person.name]
    shown = asked.window(awards)
    living = [person] if person else [each for each in company(view) if not each.dead]
    earners = {each.id: each for each in (*living, *view.state.each(a.person for a in shown))}
    last = last_entry(view) - asked.older * CORRECTIONS_REACH
    first = 1 if asked.deep else last - CORRECTIONS_REACH + 1
    found = findings(view, first, None if asked.deep else last) if last > 0 else []
    found = [each for each in found if not person or person.name in each["characters"]]
    return {
        "who": person.name if person else None,
        "findings": found[: 2 * asked.rows],
        "more_findings": len(found[2 * asked.rows :]),
        "searched": (max(first, 1), last) if last > 0 and (first > 1 or asked.older) else None,
        "earners": [
            {"name": each.name, "extra_shares": each.extra_shares, "bonuses": each.bonuses}
            for each in list(earners.values())[: 2 * asked.rows]
        ],
        "awards": [_audited(view, award) for award in shown],
        "pending": [deed_json(view, deed) for deed in asked.window(pending)],
        "overdrafts": asked.window(overdrawn),
        "forfeits": asked.window(forfeits),
        "corrections": [] if person else corrections_between(view, first, last, 2 * asked.rows),
        "has_older": asked.has_older(awards, pending, forfeits, overdrawn) or first > 1,
    }


def _link(view: View, key: Key, kept: list[str], most_lines: int) -> ToldJson:
    """An entry with only the lines that `why` kept: it leaves out other people's pay."""
    entry = told(view, view.log.step(view.place(str(key))), None)
    lines = [
        line
        for line in entry["lines"]
        if line["text"] in kept or line["roll"] or line["mark"] == "note"
    ]
    return {**entry, "lines": lines[:most_lines], "more": len(lines[most_lines:])}


def why_page(view: View, asked: Asked) -> WhyPageJson:
    key = public(parse_key(asked.key))
    answer, links = why(view, key, asked.who), asked._replace(rows=2 * asked.rows)
    chain = [
        _link(view, entry["entry"], entry["lines"], 200 if entry["entry"] == key else 12)
        for entry in links.window(answer["story"])
    ]
    own = next((each for each in answer["story"] if each["entry"] == key), answer["story"][-1])
    place = view.place(str(own["entry"]))
    lines = told(view, view.log.step(place))["lines"]
    striking = [line for line in lines if line["mark"] in (*HEADLINES, "award", "wound")]
    return {
        "entry": own["entry"],
        "session": own["session"] or _night_around(view, place[0]),
        "anchor": place[0],
        "subject": answer["subject"],
        "headline": (striking or lines)[0]["text"] if lines else f"Entry {key}",
        "who": answer["payouts"][0]["name"] if asked.who and answer["payouts"] else None,
        "payouts": asked.window(answer["payouts"][::-1]),
        "chain": chain,
        "findings": answer["findings"][: asked.rows],
        "has_older": links.has_older(answer["story"]) or asked.has_older(answer["payouts"]),
    }


def _night_around(view: View, anchor: int) -> int:
    return next(night.number for night in nights_back(view) if night.start[0] <= anchor)
