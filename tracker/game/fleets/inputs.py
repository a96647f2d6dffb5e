"""What commands take that concerns a fleet."""

from tracker.engine.inputs import option
from tracker.engine.kinds import TextOrNone


class _FleetName(TextOrNone):
    label, names = "NAME", ("fleet",)


FLEET_NAME = _FleetName("name of the fleet")
FLEET = option("fleet", FLEET_NAME, "Her fleet, such as her player's name; none clears it.")
