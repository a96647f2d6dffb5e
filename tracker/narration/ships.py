"""What happens to ships, in words."""

from tracker.domain import losses, manoeuvres, ships
from tracker.domain.scene import Event
from tracker.narration.voice import Narrator, faces
from tracker.text import listed, plural


def aside(*remarks: object) -> str:
    """Whichever remarks there are, in brackets."""
    said = "; ".join(str(remark) for remark in remarks if remark)
    return f" ({said})" if said else ""


def masts(count: int) -> str:
    return "a mast" if count == 1 else plural(count, "mast")


def new_abilities(abilities: tuple[str, ...] | None) -> str | None:
    return None if abilities is None else f"has {listed(abilities) or 'no abilities'}"


def with_card(sentence: str, card: str | None) -> str:
    return f"{sentence}\n{card}" if card else sentence


def say(voice: Narrator, event: Event) -> str | None:
    name = voice.name
    match event:
        case ships.ShipAdded(_, ship, count, faction, hands, abilities, card):
            fittings = [plural(count, "mast"), *[plural(hands, "hand")] * bool(hands), *abilities]
            entered = f"{ship}{aside(faction)} enters the books: {', '.join(fittings)}."
            return with_card(entered, card)
        case ships.ShipEdited(ship, renamed, faction, hands, count, abilities, was):
            changes = (
                renamed and f"is renamed {renamed}",
                faction is not None and f"sails for {faction or 'no faction'}",
                hands is not None and f"musters {plural(hands, 'hand')}",
                count is not None and f"is rigged for {plural(count, 'mast')}",
                new_abilities(abilities),
            )
            return f"{was or name(ship)} {listed(str(change) for change in changes if change)}."
        case ships.MastsLost(ship, count, cause):
            return f"{name(ship)} loses {masts(count)}{aside(cause)}."
        case ships.MastsRepaired(ship, count):
            return f"{name(ship)} repairs {masts(count)}."
        case ships.ShipPinned(ship, to):
            return f"{name(ship)} is pinned to {name(to)}."
        case ships.PinReleased(ship, by):
            return f"{name(ship)} is no longer pinned to {name(by)}."
        case manoeuvres.ShipMoved(ship):
            return f"{name(ship)} moves."
        case manoeuvres.ShipRammed(ship, target, count, dice):
            harm = "" if count else " for no damage"
            return f"{name(ship)} rams {name(target)}{aside(faces(dice))}{harm}."
        case manoeuvres.ShotsFired(ship, target, hits, dice):
            harm = f"scores {plural(hits, 'hit')}" if hits else "misses"
            return f"{name(ship)} fires on {name(target)}{aside(faces(dice))} and {harm}."
        case losses.HandsLost(ship, hands, cause):
            return f"{name(ship)} loses {plural(hands, 'hand')}{aside(cause)}."
        case losses.ShipCaptured(ship, by, faction):
            colours = f", and now sails for the {faction} side" if faction else ""
            return f"{name(ship)} is captured by {name(by)}{colours}."
        case losses.CompanyDisbanded(ship, pieces, hands):
            gone = listed([*map(name, pieces), *[plural(hands, "hand")] * bool(hands)])
            return f"{name(ship)}'s company is broken up{aside(gone and f'{gone} off the books')}."
        case losses.ShipSunk(ship):
            return f"{name(ship)} sinks."
    return None
