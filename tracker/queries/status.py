"""Where the campaign stands, and what is waiting to be typed."""

from collections.abc import Container, Iterator

from tracker.domain.action import due
from tracker.domain.boarding import must_wait
from tracker.domain.records import SICKBAY, Action, Boarding, Deed, Name, Part, Person
from tracker.domain.scene import status as condition
from tracker.history.places import public
from tracker.narration.voice import deed_words
from tracker.queries.awards import debts, deed_json
from tracker.queries.careers import prisoners
from tracker.queries.fights import action_json, boarding_json, next_pools
from tracker.queries.view import Json, View
from tracker.text import plural, quote

# The whole party rolls for injury, then for events; each result brings its further rolls.
_RULE_ORDER = ("round", "turn", "outcome", "injury", "event", "resolve")


def _task(step: str, what: str, command: str, **about: object) -> Json:
    return {"step": step, "what": what, "command": f"tracker {command}", **about}


def _round_due(view: View, fight: Boarding) -> Json:
    ships = view.voice.name(fight.attacker), view.voice.name(fight.defender)
    about = {"boarding": public(fight.id), "ship": ships[0], "round": len(fight.rounds) + 1}
    if must_wait(view.state, fight):
        return _task("turn", f"{ships[0]} has had her round for this turn.", "turn", **about)
    ours, theirs = next_pools(view, fight)
    what = f"Round {about['round']}: {ships[0]} {plural(ours, 'die', 'dice')}, {ships[1]} {theirs}."
    which = f" {quote(ships[0])}" * (len(view.book.boardings) > 1)
    return _task("round", what, f"board roll{which} --attacker DICE --defender DICE", **about)


def _rolls_due(view: View, action: Action) -> Iterator[Json]:
    ship = view.state[action.ship]
    about = {"action": public(action.id), "ship": ship.name}
    if not action.outcome and not ship.boarding:
        which = f" --ship {quote(ship.name)}" * (len(view.book.actions) > 1)
        command = f"action outcome victory|draw|defeat{which}"
        yield _task("outcome", f"{ship.name}'s action waits for its outcome.", command, **about)
    for id in action.parts if action.outcome else ():
        part: Part = view.state[id]
        name, step = view.voice.name(part.person), due(action, part)
        if step == "resolve" and part.event:
            event = view.rules.events[part.event.row]
            results = ["won", "lost", "captured", *["subdued"] * event.subdue]
            yield _task(
                step,
                f"{name}'s event: {event.played_as}.",
                f"action resolve {quote(name)} {'|'.join(results)}",
                **about,
                character=name,
                results=results,
                feats=list(event.feats),
                capture_if_lost=event.capture_if_lost,
            )
        elif step:
            what = f"{name} rolls for {'injury' if step == 'injury' else 'a special event'}."
            command = f"action {step} {quote(name)} --dice DICE"
            yield _task(step, what, command, **about, character=name, rolls=len(part.entries))


def _award_due(view: View, deed: Deed) -> Json:
    person: Person = view.state[deed.person]
    feat = view.state[deed.part].feat
    which = f" --deed {public(deed.id)}" * (len(person.pending) > 1)
    what = f"{person.name} {deed_words(deed.kind, feat)}: an extra share or a bonus is due."
    command = f"award share {quote(person.name)}{which}"
    return _task("award", what, command, character=person.name, deed=public(deed.id))


def agenda(view: View, touching: Container[str] | None = None) -> list[Json]:
    """What can be typed next; with `touching`, only what involves one of those records."""
    state = view.state

    def concerned(*ids: str) -> bool:
        return touching is None or any(id in touching for id in ids)

    fights = (state[id] for id in view.book.boardings)
    tasks = [_round_due(view, f) for f in fights if concerned(f.id, f.attacker, f.defender)]
    for action in (state[id] for id in view.book.actions):
        if concerned(action.id, *action.parts):
            tasks += _rolls_due(view, action)
    tasks.sort(key=lambda task: _RULE_ORDER.index(task["step"]))
    pending = state.select(Deed, view.recent or 0, award=None)
    return tasks + [
        _award_due(view, d) for d in pending if concerned(d.id, d.part, state[d.part].action)
    ]


def status(view: View) -> Json:
    book, state = view.book, view.state
    wounded: list[Person] = [state[id] for id in state[SICKBAY].people[-(view.recent or 0) :]]
    return {
        "name": book.name,
        "currency": book.currency,
        "date": book.date,
        "turn": book.turn,
        "session": book.session,
        "session_title": book.session and state[f"session:{book.session}"].title,
        "entries": view.log.last,
        "fingerprint": view.log.fingerprint,
        "boardings": [boarding_json(view, state[id]) for id in book.boardings],
        "actions": [action_json(view, state[id]) for id in book.actions],
        "pending": [deed_json(view, deed) for deed in view.history(Deed, award=None)],
        "prisoners": prisoners(view),
        "wounded": [
            {"name": p.name, "hp": p.hp, "max_hp": p.max_hp, "status": condition(p, view.rules)}
            for p in wounded
        ],
        "debts": debts(view),
        "next": agenda(view),
        "cut_short": view.cut_short or len(wounded) < len(state[SICKBAY].people),
    }


def names(view: View) -> Json:
    """What completion offers."""
    known = view.state.select(Name)
    return {
        "ship": [name.name for name in known if name.bearer.startswith("ship:")],
        "character": [name.name for name in known if name.bearer.startswith("person:")],
        "rank": view.rules.names("action.rank"),
        "duty": view.rules.names("action.duty"),
        "location": view.rules.locations,
        "rule": list(view.rules.values),
    }
