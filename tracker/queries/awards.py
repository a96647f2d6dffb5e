"""Deeds and awards, and the audit of them."""

from tracker.domain.records import Award, Deed, Part, Person, Ship
from tracker.history.entries import GAME
from tracker.history.places import key_of, public
from tracker.history.story import Step
from tracker.narration.voice import deed_words, term
from tracker.queries.entries import corrections_of
from tracker.queries.view import Json, View, dated, number

# Events that bear on who earned what.
_TELLING = ('"deed_done.', "_awarded.", '"award_revoked.', '"share_paid.', '"event_r')


def deed_json(view: View, deed: Deed) -> Json:
    part: Part = view.state[deed.part]
    marked = [m for m in part.event.modifiers if m.stand_in] if part.event else []
    return {
        "id": public(deed.id),
        **dated(deed.when),
        "character": view.voice.name(deed.person),
        "kind": deed.kind,
        "feat": part.feat,
        "description": deed_words(deed.kind, part.feat),
        "award": number(deed.award),
        "stand_ins": [f"{term(modifier.name)} {modifier.value:+}" for modifier in marked],
    }


def award_json(view: View, award: Award) -> Json:
    deed = deed_json(view, view.state[award.deed]) if award.deed else {}
    return {
        "id": public(award.id),
        **dated(award.when),
        "character": view.voice.name(award.person),
        "kind": "share" if award.shares else "bonus",
        "shares": award.shares,
        "amount": award.amount,
        "deed": number(award.deed),
        "deed_description": deed.get("description"),
        "deed_session": deed.get("session"),
        "reason": award.reason,
        "discretionary": not award.deed,
        "paid_by": number(award.paid_by),
        "paid_in_session": view.state[award.paid_by].when.session if award.paid_by else None,
        "revoked": award.revoked is not None,
        "revoked_by": public(award.revoked.entry) if award.revoked else None,
        "revoked_for": award.revoked_for,
    }


def deeds(view: View, pending: bool = False) -> list[Json]:
    found = view.state.select(Deed, award=None) if pending else view.state.select(Deed)
    return [deed_json(view, deed) for deed in found]


def debts(view: View) -> list[Json]:
    select = view.state.select
    owing: list[Ship | Person] = [*select(Ship, in_debt=True), *select(Person, in_debt=True)]
    return [{"name": each.name, "amount": -each.purse} for each in owing]


def _corrected(view: View, person: str | None) -> list[Json]:
    """Corrected entries that hold, or once held, a deed, an award or a payout."""
    found = []
    for place, revisions in view.log.amendments().revisions.items():
        if view.until and not view.until.covers(place):
            continue
        original = view.log.get(place[0]) if len(place) == 1 else None
        versions = [revision.events_text for _, revision in revisions]
        text = "".join(versions) + (original.events if original and original.kind == GAME else "")
        if any(tag in text for tag in _TELLING) and (not person or f'"{person}"' in text):
            step: Step = view.log.step(place)
            found.append(
                {
                    "entry": public(key_of(place)),
                    "in_force": not step.removed,
                    "lines": view.lines(step)[:1],
                    "corrections": corrections_of(view, place),
                }
            )
    return found


def audit(view: View, character: object = None) -> Json:
    person = None if character is None else view.binder.character(character)
    whose = {"person": person.id} if person else {}
    awards = view.state.select(Award, 0, **whose)
    done = [deed_json(view, deed) for deed in view.state.select(Deed, 0, **whose)]
    holders: list[Person] = [view.state[id] for id in dict.fromkeys(a.person for a in awards)]
    return {
        "characters": [
            {"name": each.name, "extra_shares": each.shares, "bonuses": each.bonuses}
            for each in holders
        ],
        "awards": [award_json(view, award) for award in awards],
        "pending": [deed for deed in done if deed["award"] is None],
        "on_stand_ins": [deed for deed in done if deed["stand_ins"]],
        "debts": [debt for debt in debts(view) if not person or debt["name"] == person.name],
        "corrected": _corrected(view, whose.get("person")),
    }
