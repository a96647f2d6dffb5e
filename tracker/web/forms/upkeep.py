"""`/upkeep`: checking the campaign's file, and mending it. It works on one that will not open."""

from typing import Any

from starlette.responses import Response

from tracker.backend import Backend
from tracker.errors import TrackerError
from tracker.services.recovering import spans
from tracker.web.forms import kept_files
from tracker.web.forms.problems import advice_in, problem_of
from tracker.web.forms.responses import REFUSED, posted
from tracker.web.server.request_context import RequestContext
from tracker.web.server.routing import page


def _recover(request: RequestContext) -> dict[str, Any]:
    """The new file waits among the kept ones, so that its report can be read first."""
    copies = list(request.uploads.values())
    token, folder = kept_files.new_folder()
    target, encoding = folder / "recovered.db", posted(request, "encoding") or None
    report = Backend.recover(request.campaign_path, target, copies, encoding=encoding)
    return {
        "recovered": report,
        "lost": spans(report["lost"]) if report["lost"] else "",
        "findings": [advice_in(note) for note in report["notes"]],
        "token": token,
    }


def _report(request: RequestContext, step: str) -> dict[str, Any]:
    if step == "recover":
        return _recover(request)
    if step == "rebuild":
        return {"rebuilt": request.campaign.rebuild()}
    if step == "verify":
        report = request.campaign.verify(request.uploads.get("against"))
        return {"verified": report, "findings": [advice_in(each) for each in report["problems"]]}
    return {}


@page("/upkeep", methods=("GET", "POST"))
def upkeep(request: RequestContext) -> Response:
    try:
        report = _report(request, posted(request, "step"))
    except TrackerError as error:
        return request.render("forms/upkeep.html", status=REFUSED, problem=problem_of(error))
    return request.render("forms/upkeep.html", **report)


@page("/upkeep/{token}")
def recovered(request: RequestContext) -> Response:
    file = kept_files.kept(request.params["token"])
    return request.download(file, file.name) if file else request.redirect("/upkeep")
