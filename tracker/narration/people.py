"""What happens to characters and crew, in words."""

from tracker.domain import captivity, death, losses, people, wounds
from tracker.domain.scene import Event
from tracker.history.places import public
from tracker.narration.ships import aside, new_abilities, with_card
from tracker.narration.voice import Narrator, term
from tracker.rules.rulebook import GENERAL, NOTHING
from tracker.text import listed, plural

_FREED = {
    "released": "is released",
    "escaped": "escapes",
    "rescued": "is rescued",
    "exchanged": "is freed in an exchange",
    "ransomed": "goes free",
    "died": "dies a prisoner",
}


def _service(voice: Narrator, event: Event) -> str | None:
    name = voice.name
    match event:
        case people.CrewAdded(_, piece, ship, abilities, card):
            return with_card(f"{piece} joins {name(ship)}{aside(', '.join(abilities))}.", card)
        case people.CharacterAdded(_, who, berth, rank, duty, hp, player, abilities, card):
            post = term(rank) + (f" of {name(berth)}" if berth else "")
            remarks = (
                player and f"played by {player}",
                duty != NOTHING and f"duty: {term(duty)}",
                f"{hp} hit points",
                ", ".join(abilities),
            )
            return with_card(f"{who} enters the books as {post}{aside(*remarks)}.", card)
        case people.PersonPosted(person, berth):
            return f"{name(person)} {f'joins {name(berth)}' if berth else 'is left with no ship'}."
        case people.CharacterRanked(person, rank):
            return f"{name(person)} is made {term(rank)}."
        case people.CharacterEdited(person, renamed, new_duty, new_hp, player, new, was):
            changes = (
                renamed and f"is now called {renamed}",
                new_duty and f"takes the duty: {term(new_duty)}",
                new_hp and f"has {new_hp} hit points when whole",
                player is not None and f"is played by {player or 'the game master'}",
                new_abilities(new),
            )
            return f"{was or name(person)} {listed(str(change) for change in changes if change)}."
    return None


def say(voice: Narrator, event: Event) -> str | None:
    name = voice.name
    match event:
        case wounds.WoundTaken(_, person, damage, location, cause):
            where = "" if location == GENERAL else f" to the {term(location)}"
            return f"{name(person)} takes {damage} damage{where}{aside(cause)}."
        case wounds.CharacterDowned(person):
            return f"{name(person)} is down."
        case wounds.WoundHealed(wound, person, points):
            return f"{name(person)} heals {plural(points, 'point')} of wound {public(wound)}."
        case death.PersonKilled(person, ship, cause):
            return f"{name(person)}{f' of {name(ship)}' if ship else ''} is dead{aside(cause)}."
        case losses.CharacterPutOut(person):
            return f"{name(person)} is out of this fight."
        case captivity.PrisonerTaken(_, person, by, ransom):
            price = "" if ransom is None else f", for a ransom of {voice.money(ransom)}"
            return f"{name(person)} is taken prisoner by {name(by)}{price}."
        case captivity.PrisonerHandedOver(_, person, to):
            return f"{name(person)} is now the prisoner of {name(to)}."
        case captivity.CaptivityEnded(_, person, how):
            return f"{name(person)} {_FREED[how]}."
    return _service(voice, event)
