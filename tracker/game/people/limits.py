"""How much can wait on one person. Every change to their record writes these lists again."""

from tracker.engine.context import Context
from tracker.errors import Refusal
from tracker.game.people.records import Person
from tracker.presentation.suggestions import Blank, tip

MAX_WAITING = 10_000


def refuse_piling_up(ctx: Context) -> None:
    for now in ctx.state.values():
        if not isinstance(now, Person) or max(len(now.open_wounds), len(now.unpaid)) <= MAX_WAITING:
            continue
        was = ctx.state.below[now.id]  # an older campaign may be past the limit already
        if len(now.open_wounds) > max(MAX_WAITING, len(was.open_wounds)):
            raise Refusal(
                f"{now.name} is at the limit of {MAX_WAITING:,} open wounds.",
                tip("To heal them", "character heal", now.name),
            )
        if len(now.unpaid) > max(MAX_WAITING, len(was.unpaid)):
            raise Refusal(
                f"{now.name} is at the limit of {MAX_WAITING:,} awards not yet paid.",
                tip("To pay them", "prize divide", Blank("SHIP"), Blank("AMOUNT")),
            )
