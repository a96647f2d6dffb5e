"""The whole game, gathered from the subjects' folders. A new module there is found by itself."""

from importlib import import_module
from pkgutil import walk_packages

from tracker import game
from tracker.engine.registry import Registry
from tracker.engine.runner import Runner
from tracker.game.actions.course import settle_actions
from tracker.game.boardings.course import settle_boardings
from tracker.game.money.ledger import refuse_overdraft
from tracker.game.people.inheritance import settle_estates
from tracker.game.people.limits import refuse_piling_up
from tracker.game.secrets.keeping import keep_secrets
from tracker.history.state import State

for _module in walk_packages(game.__path__, f"{game.__name__}."):
    import_module(_module.name)

REGISTRY = Registry()
COMMANDS, EVENTS = REGISTRY.commands, REGISTRY.events
read_command, read_events, apply_steps = (
    REGISTRY.read_command,
    REGISTRY.read_events,
    REGISTRY.apply_steps,
)


def runner(today: State | None = None) -> Runner:
    """`today` is the present state, when commands are to be typed into the past."""
    # A capture can end an action's wait, and an action's last prisoner can empty a ship.
    consequences = (settle_estates, settle_boardings, settle_actions)
    cautions = (refuse_overdraft, refuse_piling_up)
    return Runner(REGISTRY, consequences, keep_secrets, cautions, today)
