"""Findings about dice: those thrown again, and those that came from a chosen seed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from tracker.engine.commands import SEEDED, Command
from tracker.engine.narrator import aside, how_thrown
from tracker.engine.records import RULES
from tracker.game.actions.commands.course import ActionStep
from tracker.game.actions.events import EventRolled, InjuryRolled
from tracker.game.actions.records import part_id
from tracker.game.boardings.events import RoundFought
from tracker.game.calendar.commands import RollDice
from tracker.game.calendar.records import Session
from tracker.game.catalogue import read_command, read_events
from tracker.game.ids import PartId
from tracker.game.money.records import Award, Deed
from tracker.game.ships.commands.manoeuvres import Attack
from tracker.history.places import key_of, public
from tracker.history.story import Step
from tracker.queries.entries import seat_words, some_entries
from tracker.queries.findings.finding import FindingJson, finding
from tracker.queries.findings.rerolls import Throw, rerolls
from tracker.queries.findings.stretch import Stretch, state_beside
from tracker.queries.view import View
from tracker.rules.dice import Roll
from tracker.rules.pools import compare
from tracker.rules.rulebook import NOTHING, Rulebook, row_for
from tracker.rules.terms import term
from tracker.support.text import listed, plural


def _awards_after(
    view: View, rolls: Iterable[tuple[str, Command]], among: set[PartId] | None = None
) -> list[Award]:
    """For the deeds that these entries' rolls led up to. `among` spares reading other parts."""
    keys_by_part = defaultdict(set)
    for key, command in rolls:
        if isinstance(command, ActionStep):
            keys_by_part[part_id(command.action, command.character)].add(key)
    deeds = []
    for id, keys in keys_by_part.items():
        if among is not None and id not in among:
            continue
        part = view.state[id]
        # Its entries are the injury roll, the event roll, the result, and any further rolls.
        if part.result and not keys.isdisjoint(part.entries[:2]):
            deeds.append(view.state.find(Deed.id_for(part.entries[2])))
    return [view.state[deed.award] for deed in deeds if deed and deed.award]


def _with_awards(
    view: View,
    kind: str,
    keys: list[str],
    rolls: list[tuple[str, Command]],
    lines: list[str],
    among: set[PartId] | None = None,
) -> FindingJson:
    awards = _awards_after(view, rolls, among)
    gains: Counter[str] = Counter()
    for award in awards:
        gains[award.person] += award.amount or 0
    rollers = (getattr(each, "character", getattr(each, "for_", None)) for _, each in rolls)
    entries = [*keys, *(award.when.entry for award in awards)]
    return finding(view, kind, entries, filter(None, rollers), gains, lines)


def _rolled_for(view: View, throw: Throw) -> str:
    name = view.narrator.name
    match command := throw.command:
        case ActionStep():
            return f"{name(command.character)}'s {command.step} roll"
        case RollDice():
            whose = f"{name(command.for_)}'s" if command.for_ else "A"
            return f"{whose} roll of {command.notation}{aside(command.reason)}"
        case Attack():
            return f"{name(command.ship)}'s attack on {name(command.target)}"
    fought = next(each for each in read_events(throw.step.events) if isinstance(each, RoundFought))
    return f"A round between {name(fought.attacker.ship)} and {name(fought.defender.ship)}"


def _meaning(view: View, throw: Throw, rules: Rulebook) -> str:
    """Dice that were taken back have no events, so they are read as their entry's own were."""
    recorded, rolls = throw.fate != "taken back", throw.rolls
    for event in read_events(throw.step.events):
        if isinstance(event, EventRolled | InjuryRolled):
            table = event.table if isinstance(event, EventRolled) else "injury"
            row, roll = event.roll.row, rolls.get("injury") or rolls.get("event")
            if roll and not recorded:
                total = roll.value + sum(each.value for each in event.roll.modifiers)
                row = row_for(rules.tables[table], total)
            if row == NOTHING:
                return "unhurt" if table == "injury" else "no special event"
            return term(row)
        if isinstance(event, RoundFought):
            winner = event.winner
            if not recorded:
                both = {**(throw.command.rolls or {}), **rolls}
                ours, theirs = (sorted(both[role].faces)[::-1] for role in ("attacker", "defender"))
                winner, _ = compare(ours, theirs, rules["boarding.leftover_dice"])
            pool = event.attacker if winner == "attacker" else event.defender
            return f"a win for {view.narrator.name(pool.ship)}" if winner else "a tie"
    return ""


def _spelt(purpose: str, roll: Roll) -> str:
    dice = ",".join(map(str, roll.faces)) or term(roll.named or f"a total of {roll.total}")
    return dice if purpose in ("injury", "event", "roll", "reported") else f"{purpose} {dice}"


def _told(view: View, throw: Throw, rules: Rulebook) -> str:
    dice = "; ".join(_spelt(*each) for each in throw.rolls.items())
    ways = dict.fromkeys(how_thrown(r.typed, throw.command.seeded) for r in throw.rolls.values())
    giver, key = seat_words(list(throw.seats or ["gm"])), key_of(throw.step.place)
    when = f"Taken back before #{key}" if throw.fate == "taken back" else f"#{key}, {throw.fate}"
    meaning = _meaning(view, throw, rules)
    verb = "means" if throw.fate == "stands" else "would have meant"
    result = f", which {verb} {meaning}" if meaning else ""
    return f"{when}: {dice} ({listed(ways)} by {giver}){result}."


def rerolled(stretch: Stretch) -> Iterator[FindingJson]:
    view = stretch.view
    for stands, others in rerolls(stretch):
        throws, rules = [*others, stands], view.rules
        if any(each.fate == "taken back" for each in others):
            rules = state_beside(view, stands.step.place)[RULES]
        keys = [key_of(each.step.place) for each in throws]
        lines = [f"{_rolled_for(view, stands)} had {len(throws)} throws."]
        lines += [_told(view, each, rules) for each in throws]
        found = _with_awards(view, "rerolled", keys, [(keys[-1], stands.command)], lines)
        found["throws"] = [
            {
                "entry": public(key),
                "dice": [list(roll.faces) for p, roll in each.rolls.items() if p != "location"],
                "fate": each.fate,
            }
            for key, each in zip(keys, throws, strict=True)
        ]
        yield found


def _whole_nights(stretch: Stretch) -> Stretch:
    view = stretch.view
    if stretch.whole:
        return stretch
    opening, closing = (view.session_at((number,)) for number in (stretch.first, stretch.last))
    first = view.state[Session.id_for(opening)].start[0] if opening else stretch.first
    last = view.end_of(view.state[Session.id_for(closing)]).place[0] if closing else stretch.last
    return Stretch(view, first, last)


def seeded(stretch: Stretch) -> Iterator[FindingJson]:
    view = stretch.view
    nights: dict[int | None, list[Step]] = defaultdict(list)
    for step in _whole_nights(stretch).steps(f"*{SEEDED}*"):
        nights[view.session_at(step.place)].append(step)
    with_deeds = {d.part for d in view.state.select(Deed)} if nights and stretch.whole else None
    for night, steps in nights.items():
        keys = [key_of(step.place) for step in steps]
        rolls = [(key_of(step.place), read_command(step.command)) for step in steps]
        when = f"In session {night}" if night else "Outside any session"
        lines = [
            f"{when}, the dice of {plural(len(keys), 'roll')} came from a chosen seed "
            f"({some_entries(keys)}). The same seed always gives the same dice."
        ]
        yield _with_awards(view, "seeded", keys, rolls, lines, with_deeds)
