"""Corrections that the table makes often enough to have their own commands."""

from tracker.desk.correcting import Judgement, judge
from tracker.domain.catalogue import read_command, read_events
from tracker.domain.records import Boarding
from tracker.domain.referee import Order
from tracker.domain.rounds import BoardRoll, RoundFought
from tracker.errors import Refusal
from tracker.history.edits import Edit
from tracker.history.places import exact_key
from tracker.queries.fights import latest_boarding
from tracker.queries.view import View
from tracker.store.projections import Projections
from tracker.text import clean, listed, shown


def session_undone(books: Projections, number: object, reason: object) -> Judgement:
    view = View(books.log, books.state)
    session = view.session(number)
    steps = (step for step in view.steps_of(session) if not step.removed)
    edits = [Edit("void", exact_key(step.place)) for step in steps]
    return judge(books, edits, reason or f"session {session.number} taken back")


def _fight(view: View, ship: object) -> Boarding:
    open_now = [view.state[id] for id in view.book.boardings]
    if ship is None and len(open_now) > 1:
        ships = listed((view.voice.name(fight.attacker) for fight in open_now), "or")
        raise Refusal(f"Several boardings are open, so name a ship first: {ships}.")
    return open_now[0] if ship is None and open_now else latest_boarding(view, ship)


def loss_chosen_again(books: Projections, ship: object, loss: object) -> Judgement:
    view = View(books.log, books.state)
    fight, choice = _fight(view, ship), clean(loss, "loss")
    if not fight.rounds or not fight.rounds[-1].winner:
        what = "was a tie" if fight.rounds else "has not been rolled"
        raise Refusal(f"The latest round {what}, so nothing was lost.", "Next: tracker board roll")
    latest = fight.rounds[-1]
    edit = Edit("amend", exact_key(view.place(latest.entry)), Order("board roll", {"lose": choice}))
    judged = judge(books, [edit], f"the loser gives up {choice} instead")
    amended = judged.rebase.revisions[0]
    roll = read_command(amended.command_text)
    fought = read_events(amended.events_text)[0]
    assert isinstance(roll, BoardRoll) and isinstance(fought, RoundFought)
    # A choice made before a roll may go unused. One made after it must hold.
    chosen: list[tuple[str, ...]] = [(pick.id,) for pick in roll.picks] or [()]
    if fought.lost not in chosen:
        loser = view.voice.name(fight.defender if latest.winner == "attacker" else fight.attacker)
        raise Refusal(
            f"{loser} lost that round, and could not give up {shown(choice)}.",
            "To see the round: tracker board show",
        )
    return judged
