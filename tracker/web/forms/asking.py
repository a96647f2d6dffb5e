"""A query's form. Its answer is shown below it, or on the page that was made for it."""

from typing import Any

from starlette.responses import Response

from tracker.engine.inputs import Declaration
from tracker.errors import TrackerError
from tracker.queries.options import AT
from tracker.rules.rulebook import setting
from tracker.rules.terms import percent
from tracker.web.forms.form import Form
from tracker.web.forms.gains import gains_in
from tracker.web.forms.offers import Offer
from tracker.web.forms.responses import REFUSED, filled_in, render_form
from tracker.web.server.request_context import RequestContext
from tracker.web.templating import address

_MOST_ROWS = 100  # the latest, so that an old campaign's page stays small
_WHOLE_ON_A_PAGE = ("audit", "standings")
# The kind of page that shows a query's answer, and the key of the answer that addresses it.
_PAGES = {
    "ship show": ("ship", "id"),
    "character show": ("character", "id"),
    "board show": ("boarding", "id"),
    "prize show": ("prize", "id"),
    "session show": ("session", "number"),
}


def _own_page(query: str, args: dict[str, Any], answer: Any) -> str | None:
    at = args.get("at")
    if query in _PAGES:
        kind, key = _PAGES[query]
        return address("", kind, answer[key], at=at)
    if query == "why":
        return address("", "why", args["entry"], who=args.get("who"), at=at)
    return None


def _form_for(declaration: Declaration) -> Form:
    inputs = declaration.inputs
    if declaration.name == "replay":  # a whole old campaign takes seconds, and fits on no page
        inputs = tuple(each._replace(required=each.name == "session") for each in inputs)
    if declaration.name != "diff":  # which takes its points as arguments
        inputs += (AT,)
    return Form(declaration._replace(inputs=inputs))


def ask(request: RequestContext, offer: Offer) -> Response:
    form = filled_in(request, _form_for(offer.declaration))
    args, answer = form.args(request.campaign_path), None
    if offer.name in _WHOLE_ON_A_PAGE and args.keys() <= {"at"}:
        return request.redirect(address("", offer.name, **args))
    if offer.name == "log":
        args.setdefault("limit", _MOST_ROWS if "session" in args else 20)
    if ("asked" in request.params or not form.lacking) and form.check():
        try:
            answer = request.ask(offer.name, recent=_MOST_ROWS, **args)
        except TrackerError as error:
            form.refuse(error)
    if answer is not None and (path := _own_page(offer.name, args, answer)):
        return request.redirect(path)
    return render_form(
        request,
        "forms/query.html",
        offer,
        form,
        status=REFUSED if form.refused else 200,
        answer=answer,
        most=_MOST_ROWS,
        percent=percent,
        setting=setting,
        gains_in=gains_in,
    )
