"""Who is a prisoner, and for what ransom."""

from tracker.engine.inputs import EVERYONE
from tracker.game.captivity.records import Captivity
from tracker.history.places import Key, public
from tracker.queries.declaring import query
from tracker.queries.view import Dated, View, dated


class CaptivityJson(Dated):
    name: str
    by: str
    ransom: int | None
    paid: int  # so far
    due: int
    ended: str | None
    ended_at: Key | None


def captivity_json(view: View, captivity: Captivity) -> CaptivityJson:
    return {
        **dated(captivity.when),
        "name": view.narrator.name(captivity.person),
        "by": view.narrator.name(captivity.held_by),
        "ransom": captivity.ransom,
        "paid": (captivity.ransom or 0) if captivity.ended == "ransomed" else captivity.paid,
        "due": captivity.due,
        "ended": captivity.ended,
        "ended_at": public(captivity.entries[-1]) if captivity.ended else None,
    }


@query("prisoner list", "prisoner list", title="See the prisoners", open_to=EVERYONE)
def prisoners(view: View) -> list[CaptivityJson]:
    """List the prisoners, ours and theirs."""
    return [captivity_json(view, each) for each in view.history(Captivity, ended=None)]
