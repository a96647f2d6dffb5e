"""Asking before a form gives a secret away, or drops dice that the table has thrown."""

from collections.abc import Callable
from functools import wraps

from starlette.responses import Response

from tracker.guiding import Unconfirmed
from tracker.web.forms.visits import STALE, render
from tracker.web.server.visit import Visit

Handler = Callable[[Visit], Response]


def asking_first(handler: Handler) -> Handler:
    """If what a post wrote needs a question, it is unwritten, and the question sends it again."""

    @wraps(handler)
    def careful(visit: Visit) -> Response:
        if visit.method != "POST":
            return handler(visit)
        try:
            with visit.campaign.guide.asking_first(visit.form.getlist("agreed")):
                return handler(visit)
        except Unconfirmed as asked:
            context = {"stakes": asked.stakes, "sent": visit.form}
            return render(visit, "forms/confirm.html", STALE, **context)

    return careful
