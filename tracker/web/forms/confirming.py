"""Asking before a form gives a secret away, or drops dice that the table has thrown."""

from collections.abc import Callable
from functools import wraps

from starlette.responses import Response

from tracker.services.guide import Unconfirmed
from tracker.web.forms import kept_files
from tracker.web.forms.responses import STALE, render
from tracker.web.server.bodies import fields_of
from tracker.web.server.request_context import RequestContext

Handler = Callable[[RequestContext], Response]


def asking_first(handler: Handler) -> Handler:
    """If what a post wrote needs a question, it is unwritten, and the question sends it again."""

    @wraps(handler)
    def careful(request: RequestContext) -> Response:
        if request.method != "POST":
            return handler(request)
        try:
            with request.campaign.guide.asking_first(request.form.getlist("agreed")):
                return handler(request)
        except Unconfirmed as asked:
            files = [(name, kept_files.keep(file)) for name, file in request.uploads.items()]
            typed = [
                field for field in request.form.multi_items() if field[0] not in request.uploads
            ]
            sent = fields_of([*typed, *files])
            return render(request, "forms/confirm.html", STALE, stakes=asked.stakes, sent=sent)

    return careful
