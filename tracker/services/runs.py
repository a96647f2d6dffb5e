"""What `board run` and `action run` take, for any front end that offers them."""

from tracker.engine.inputs import declare
from tracker.engine.kinds import SEED
from tracker.game.boardings.commands import WHICH_BOARDING

BOARD_RUN = declare(
    "board run",
    "Roll rounds until it ends or must wait. Losses are the default ones.",
    ("board run", "board run Zephyr --seed 7"),
    (WHICH_BOARDING, SEED),
    title="Fight a boarding to its end",
)
ACTION_RUN = declare(
    "action run",
    "Roll every injury and event that is due.",
    ("action run",),
    (SEED,),
    title="Roll out an action",
)
RUNS = (BOARD_RUN, ACTION_RUN)
