"""Starting an action: who is in the party, and each one's attitude and duty."""

from tracker.domain.action import ActionStarted, Member, OutcomeKnown, refuse_during_boarding
from tracker.domain.binder import Binder
from tracker.domain.boarding import opponent
from tracker.domain.command import Args, Command, Voice, required, several
from tracker.domain.kinds import DUTY, Outcome, ShipId
from tracker.domain.names import CHARACTER, name_id
from tracker.domain.people import require_ruled
from tracker.domain.records import Person
from tracker.domain.scene import Scene, status
from tracker.errors import Refusal
from tracker.history.places import public
from tracker.rules.rulebook import ATTITUDES
from tracker.text import choose


def _member(binder: Binder, typed: object) -> tuple[Person, str | None, str | None]:
    """`NAME[:ATTITUDE[:DUTY]]`, where the name may itself hold a colon."""
    parts = str(typed).split(":")
    known = (n for n in range(len(parts), 0, -1) if len(parts) - n <= 2)
    cut = next(
        (n for n in known if binder.state[name_id(CHARACTER, ":".join(parts[:n]))]),
        max(1, len(parts) - 2),
    )
    attitude, duty = [*(part.strip() for part in parts[cut:]), "", ""][:2]
    return (
        binder.character(":".join(parts[:cut])),
        choose(attitude, ATTITUDES, "attitude") if attitude else None,
        DUTY.read(binder, duty) if duty else None,
    )


def _default_party(binder: Binder, ship: object) -> list[Person]:
    people = binder.people(binder.ship(ship))
    return [p for p in people if p.player and status(p, binder.rules) == "active"]


class ActionStart(Command, frozen=True, tag="action start"):
    ship: ShipId
    party: tuple[Member, ...]
    outcome: Outcome | None = None
    enemy: ShipId | None = None
    positional = ("ship",)

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        named = [_member(binder, typed) for typed in several(args.pop("party", None))]
        if len({person.id for person, _, _ in named}) < len(named):
            raise Refusal("Someone is named twice in --party.", "Name each character once.")
        named = named or [(p, None, None) for p in _default_party(binder, required(args, "ship"))]
        for attitude in ("heroic", "cowardly"):
            named += [
                (binder.character(n), attitude, None) for n in several(args.pop(attitude, []))
            ]
        attitudes: dict[str, str] = {}
        duties: dict[str, str] = {}
        for person, stance, duty in named:
            duties.setdefault(person.id, duty or person.duty)
            if stance and attitudes.setdefault(person.id, stance) != stance:
                raise Refusal(f"{person.name} cannot be both {attitudes[person.id]} and {stance}.")
        if not duties:
            raise Refusal(
                f"No player's character aboard {binder.ship(args['ship']).name} can fight.",
                "Name the party with --party NAME, or give a character a player: "
                "tracker character edit NAME --player WHO",
            )
        party = (Member(id, attitudes.get(id, "average"), duty) for id, duty in duties.items())
        return {"party": tuple(party)}

    def typed(self, voice: Voice) -> Args:
        return {"party": [f"{voice.name(m.person)}:{m.attitude}:{m.duty}" for m in self.party]}

    def _require_free(self, scene: Scene, name: str, action: str | None) -> None:
        if action:
            ship = scene.word(scene.state[action].ship)
            raise Refusal(
                f"{name} is still in action {public(action)}.",
                "To finish it: tracker action run\n"
                f'To cut it short: tracker action end --ship {ship} --reason "..."',
                first=(f'action end --ship {ship} --reason "cut short"',),
            )

    def decide(self, scene: Scene) -> None:
        ship = scene.get(self.ship)
        self._require_free(scene, ship.name, ship.action)
        for member in self.party:
            person, word = scene.living(member.person), scene.word(member.person)
            self._require_free(scene, person.name, person.action)
            require_ruled(scene, "duty", member.duty)
            if (condition := status(person, scene.rules)) != "active":
                cure = f"prisoner free {word} --how escaped" if person.captivity else None
                raise Refusal(
                    f"{person.name} is {condition}, and can join no party.",
                    first=(cure or f"character heal {word}",),
                )
        if self.enemy and scene.get(self.enemy) is ship:
            raise Refusal(f"{ship.name} cannot be her own enemy.", "Name another with --enemy.")
        id = scene.new_id("action")
        enemy = self.enemy or (ship.boarding and opponent(scene.state[ship.boarding], ship.id))
        scene.emit(ActionStarted(id, ship.id, self.party, enemy))
        if self.outcome:
            refuse_during_boarding(scene, ship.id)
            scene.emit(OutcomeKnown(id, self.outcome))
