"""Characters' careers, and prisoners."""

from fractions import Fraction

from tracker.domain.records import Award, Captivity, Deed, Milestone, Part, Person, Wound
from tracker.domain.scene import status
from tracker.history.places import public
from tracker.narration.voice import term
from tracker.queries.awards import award_json, deed_json
from tracker.queries.fights import action_head, part_json
from tracker.queries.ships import fight_json
from tracker.queries.view import Json, View, dated


def _service(view: View, step: Milestone) -> Json:
    ship, detail = view.voice.optional(step.ship), step.detail or ""
    told = {
        "joined": f"{f'Joined {ship}' if ship else 'Entered the books'} as {term(detail)}",
        "posted": f"Joined {ship}" if ship else "Left with no ship",
        "ranked": f"Made {term(detail)}{f' in {ship}' if ship else ''}",
        "renamed": f"Took this name, having been {detail}",
        "died": f"Died{f': {detail}' if detail else ''}",
    }
    return {**dated(step.when), "kind": step.kind, "ship": ship, "description": told[step.kind]}


def _wound(wound: Wound) -> Json:
    return {
        "id": public(wound.id),
        **dated(wound.when),
        "damage": wound.damage,
        "healed": wound.healed,
        "location": wound.location,
        "cause": wound.cause,
    }


def captivity_json(view: View, captivity: Captivity) -> Json:
    return {
        **dated(captivity.when),
        "name": view.voice.name(captivity.person),
        "by": view.voice.name(captivity.by),
        "ransom": captivity.ransom,
        "ended": captivity.ended,
        "ended_at": public(captivity.entries[-1]) if captivity.ended else None,
    }


def unpaid_shares(view: View, person: Person) -> str:
    return str(sum(Fraction(view.state[id].shares) for id in person.unpaid))


def _career(view: View, person: Person) -> Json:
    id, state, history = person.id, view.state, view.history
    taken = history(Captivity, taken_by=id)
    return {
        "id": public(id),
        "name": person.name,
        "ship": view.voice.optional(person.ship),
        "rank": person.rank,
        "duty": person.duty,
        "player": person.player,
        "abilities": list(person.abilities),
        "card": person.card,
        "status": status(person, view.rules),
        "hp": person.hp,
        "max_hp": person.max_hp,
        "purse": person.purse,
        "extra_shares": person.shares,
        "unpaid_shares": unpaid_shares(view, person),
        "bonuses": person.bonuses,
        "tally": {
            "boardings": person.boardings,
            "actions": person.actions,
            "wounds": person.wounds,
            "deeds": person.deeds,
        },
        "service": [_service(view, step) for step in history(Milestone, person=id, fight=False)],
        "boardings": [
            fight_json(view, state[str(step.detail)], str(step.ship))
            for step in history(Milestone, person=id, fight=True)
        ],
        "actions": [
            {**part_json(view, part), **action_head(view, state[part.action])}
            for part in history(Part, person=id)
        ],
        "wounds": [_wound(wound) for wound in history(Wound, person=id)],
        "deeds": [deed_json(view, deed) for deed in history(Deed, person=id)],
        "awards": [award_json(view, award) for award in history(Award, person=id)],
        "captivities": [captivity_json(view, each) for each in history(Captivity, person=id)],
        "prisoners_taken": [view.voice.name(each.person) for each in taken],
        "prisoners": [captivity_json(view, each) for each in taken],
        "cut_short": view.cut_short,
    }


def character(view: View, character: object) -> Json:
    return _career(view, view.binder.character(character))


def characters(view: View) -> list[Json]:
    return [_career(view, person) for person in view.state.select(Person, piece=False)]


def prisoners(view: View) -> list[Json]:
    return [captivity_json(view, each) for each in view.history(Captivity, ended=None)]
