"""Which fleet a ship sails in."""

from tracker.engine.events import Event
from tracker.engine.inputs import option
from tracker.engine.kinds import TextOrNone
from tracker.engine.narrator import Narrator
from tracker.engine.records import replace
from tracker.game.ids import ShipId
from tracker.history.state import State


class _FleetName(TextOrNone):
    label, names = "NAME", ("fleet",)


FLEET_NAME = _FleetName("name of the fleet")
FLEET = option("fleet", FLEET_NAME, "Her fleet, such as her player's name; none clears it.")


class FleetJoined(Event, frozen=True, tag="fleet_joined.v1"):
    ship: ShipId
    fleet: str | None

    def evolve(self, state: State) -> None:
        state[self.ship] = replace(state[self.ship], fleet=self.fleet)

    def tell(self, narrator: Narrator) -> str:
        fleet = f"the fleet {self.fleet}" if self.fleet else "no fleet"
        return f"{narrator.name(self.ship)} sails in {fleet}."
