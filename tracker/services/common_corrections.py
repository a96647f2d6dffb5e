"""Corrections that the table makes often enough to have their own commands."""

from tracker.engine.runner import Order
from tracker.errors import Refusal, blaming
from tracker.game.boardings.commands import BoardRoll
from tracker.game.boardings.events import RoundFought
from tracker.game.boardings.queries import latest_boarding
from tracker.game.boardings.records import OPEN_BOARDINGS, Boarding
from tracker.game.catalogue import read_command, read_events
from tracker.history.edits import Edit
from tracker.history.places import exact_key
from tracker.presentation.suggestions import tip
from tracker.queries.view import View
from tracker.services.rewriting import Rewrite, rewrite
from tracker.store.projections import Projections
from tracker.support.text import clean, listed, shown


def session_undone(projections: Projections, number: object, reason: object) -> Rewrite:
    view = View(projections.log, projections.state)
    with blaming("number"):
        session = view.session(number)
    steps = (step for step in view.steps_of(session) if not step.removed)
    edits = [Edit("void", exact_key(step.place)) for step in steps]
    return rewrite(projections, edits, reason or f"session {session.number} taken back")


def _fight(view: View, ship: object) -> Boarding:
    open_now = OPEN_BOARDINGS.records(view.state)
    if ship is None and len(open_now) > 1:
        ships = listed((view.narrator.name(fight.attacker) for fight in open_now), "or")
        raise Refusal(f"Several boardings are open, so name a ship first: {ships}.", about="ship")
    return open_now[0] if ship is None and open_now else latest_boarding(view, ship)


def loss_chosen_again(projections: Projections, ship: object, loss: object) -> Rewrite:
    view = View(projections.log, projections.state)
    with blaming("ship"):
        fight = _fight(view, ship)
    with blaming("loss"):
        choice = clean(loss, "loss")
    latest = view.state.find(fight.last_round)
    if not latest or not latest.winner:
        what = "was a tie" if latest else "has not been rolled"
        raise Refusal(f"The latest round {what}, so nothing was lost.", tip("Next", "board roll"))
    key = exact_key(view.place(latest.when.entry))
    edit = Edit("amend", key, Order("board roll", {"lose": choice}))
    try:
        rewritten = rewrite(projections, [edit], f"the loser gives up {choice} instead")
    except Refusal as refusal:
        refusal.about = "loss"  # the round's own input has another name
        raise
    amended = rewritten.rebase.revisions[0]
    roll, fought = read_command(amended.command_text), read_events(amended.events_text)[0]
    assert isinstance(roll, BoardRoll) and isinstance(fought, RoundFought)
    # A choice made before a roll may go unused. One made after it must hold.
    chosen: list[tuple[str, ...]] = [(pick.id,) for pick in roll.picks] or [()]
    if fought.lost not in chosen:
        loser = view.narrator.name(
            fight.defender if latest.winner == "attacker" else fight.attacker
        )
        raise Refusal(
            f"{loser} lost that round, and could not give up {shown(choice)}.",
            tip("To see the round", "board show"),
            about="loss",
        )
    return rewritten
