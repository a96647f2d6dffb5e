"""The routes that change nothing."""

from starlette.responses import Response

from tracker.engine.inputs import Input, Switch, option
from tracker.engine.kinds import Number
from tracker.errors import Refusal
from tracker.queries.catalogue import QUERIES
from tracker.queries.options import QUERY_OPTIONS
from tracker.support.text import shown
from tracker.web.server.api.keywords import check_known, for_declaration
from tracker.web.server.request_context import RequestContext
from tracker.web.server.routing import api_route

_RECENT = option("recent", Number("recent", 0, 2**62), "Cuts histories short.")
_SWITCHED = {"": True, "true": True, "1": True, "false": False, "0": False}


def _value(wanted: Input, texts: list[str]) -> object:
    if wanted.many:
        return texts
    if len(texts) > 1:
        raise Refusal(f"{shown(wanted.name)} is given more than once.")
    if isinstance(wanted.kind, Switch):
        return _SWITCHED.get(texts[0].lower(), texts[0])  # the query refuses any other word
    return texts[0]


def ask(query: str, request: RequestContext) -> object:
    declared = QUERIES[query].declaration
    declared = declared._replace(inputs=(*declared.inputs, *QUERY_OPTIONS, _RECENT))
    for_declaration(declared, dict(request.params), {})
    args = {
        each.name: _value(each, request.params.getlist(each.name))
        for each in declared.inputs
        if each.name in request.params
    }
    return request.ask(query, **args)


@api_route("GET", "verify")
def _verify(request: RequestContext) -> object:
    check_known(request.params, ())
    return request.campaign.verify()


@api_route("GET", "backup")
def _backup(request: RequestContext) -> Response:
    check_known(request.params, ())
    copy = request.scratch / "backup.db"
    request.campaign.backup(copy)
    return request.download(copy, f"{request.campaign_path.stem}-backup.db")


@api_route("GET", "export log")
def _export_log(request: RequestContext) -> Response:
    check_known(request.params, ())
    export = request.scratch / "log.jsonl"
    with export.open("w", encoding="utf-8", newline="") as file:
        file.writelines(f"{line}\n" for line in request.campaign.export_log())
    return request.download(export, f"{request.campaign_path.stem}.jsonl")
