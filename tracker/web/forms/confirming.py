"""Asking before a form gives a secret away, or drops dice that the table has thrown."""

from collections.abc import Callable
from functools import wraps

from starlette.responses import Response

from tracker.guiding import Unconfirmed
from tracker.web.forms import kept_files
from tracker.web.forms.visits import STALE, render
from tracker.web.server.bodies import fields_of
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
            files = [(name, kept_files.keep(file)) for name, file in visit.uploads.items()]
            typed = [field for field in visit.form.multi_items() if field[0] not in visit.uploads]
            sent = fields_of([*typed, *files])
            return render(visit, "forms/confirm.html", STALE, stakes=asked.stakes, sent=sent)

    return careful
