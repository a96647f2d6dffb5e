"""`/upkeep`: checking the campaign's file, and mending it. It works on one that will not open."""

from typing import Any

from starlette.responses import Response

from tracker.campaign import Campaign
from tracker.errors import TrackerError
from tracker.services.recovering import spans
from tracker.web.forms import kept_files
from tracker.web.forms.problems import advice_in, problem_of
from tracker.web.forms.visits import REFUSED, posted
from tracker.web.server.routing import page
from tracker.web.server.visit import Visit


def _recover(visit: Visit) -> dict[str, Any]:
    """The new file waits among the kept ones, so that its report can be read first."""
    copies = list(visit.uploads.values())
    token, folder = kept_files.new_folder()
    target, encoding = folder / "recovered.db", posted(visit, "encoding") or None
    report = Campaign.recover(visit.campaign_path, target, copies, encoding=encoding)
    return {
        "recovered": report,
        "lost": spans(report["lost"]) if report["lost"] else "",
        "findings": [advice_in(note) for note in report["notes"]],
        "token": token,
    }


def _report(visit: Visit, step: str) -> dict[str, Any]:
    if step == "recover":
        return _recover(visit)
    if step == "rebuild":
        return {"rebuilt": visit.campaign.rebuild()}
    if step == "verify":
        report = visit.campaign.verify()
        return {"verified": report, "findings": [advice_in(each) for each in report["problems"]]}
    return {}


@page("/upkeep", methods=("GET", "POST"))
def upkeep(visit: Visit) -> Response:
    try:
        report = _report(visit, posted(visit, "step"))
    except TrackerError as error:
        return visit.render("forms/upkeep.html", status=REFUSED, problem=problem_of(error))
    return visit.render("forms/upkeep.html", **report)


@page("/upkeep/{token}")
def recovered(visit: Visit) -> Response:
    file = kept_files.kept(visit.params["token"])
    return visit.download(file, file.name) if file else visit.redirect("/upkeep")
