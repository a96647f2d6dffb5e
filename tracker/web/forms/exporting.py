"""`/export`: every way to take the campaign away, each as a download."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from starlette.responses import Response

from tracker.errors import Refusal, TrackerError
from tracker.files import explained
from tracker.formats.books import COLUMNS, records
from tracker.formats.spreadsheets import as_csv
from tracker.text import slug
from tracker.web.chronicle import chronicle_html
from tracker.web.forms.problems import Problem, problem_of
from tracker.web.forms.visits import REFUSED, render
from tracker.web.server.problems import NotFound
from tracker.web.server.routing import page
from tracker.web.server.visit import Visit


def _given(visit: Visit, *names: str) -> dict[str, str]:
    return {name: value for name in names if (value := visit.params.get(name, "").strip())}


def _write(file: Path, pieces: Iterable[str]) -> None:
    with file.open("w", encoding="utf-8", newline="") as out:
        out.writelines(pieces)


def _table(table: str, visit: Visit, file: Path) -> None:
    rows = records(visit.campaign.ask, table, **_given(visit, "at", "seen_by"))
    # Excel takes a file for UTF-8 only if it starts with this mark.
    _write(file, ["\ufeff", as_csv(table, rows, visit.campaign.currency)])


def _workbook(visit: Visit, file: Path) -> None:
    given = _given(visit, "at", "seen_by")
    file.write_bytes(
        visit.campaign.export_workbook(at=given.get("at"), seen_by=given.get("seen_by"))
    )


def _chronicle(visit: Visit, file: Path) -> None:
    given = _given(visit, "at", "session", "all")
    html = chronicle_html(
        visit.campaign,
        seen_by=visit.params.get("seen_by", "table") or None,
        session=given.get("session"),
        all="all" in given,
        at=given.get("at"),
    )
    _write(file, [html])


def _log(visit: Visit, file: Path) -> None:
    _write(file, (f"{line}\n" for line in visit.campaign.export_log()))


def _rules(visit: Visit, file: Path) -> None:
    _write(file, [visit.ask("rules export")["toml"]])


def _backup(visit: Visit, file: Path) -> None:
    visit.campaign.backup(file)


def _fork(visit: Visit, file: Path) -> None:
    if not (given := _given(visit, "at")):
        raise Refusal("Say where its story stops: an entry's number, or session:N.")
    visit.campaign.fork(file, given["at"])


# Each download's ending, and what writes it.
_DOWNLOADS: dict[str, tuple[str, Callable[[Visit, Path], None]]] = {
    **{table: ("csv", partial(_table, table)) for table in COLUMNS},
    "workbook": ("xlsx", _workbook),
    "chronicle": ("html", _chronicle),
    "log": ("jsonl", _log),
    "rules": ("toml", _rules),
    "backup": ("db", _backup),
    "fork": ("db", _fork),
}


def _export_page(visit: Visit, refused: str = "", problem: Problem | None = None) -> Response:
    return render(
        visit,
        "forms/export.html",
        status=REFUSED if problem else 200,
        tables=list(COLUMNS),
        players=visit.ask("names")["player"],
        refused=refused,
        problem=problem,
        typed=visit.params,
    )


@page("/export")
def exports(visit: Visit) -> Response:
    return _export_page(visit)


@page("/export/{what}")
def download(visit: Visit) -> Response:
    what = visit.params["what"]
    if what not in _DOWNLOADS:
        raise NotFound("There is no such download.", "Choose one on the page of exports.")
    ending, write = _DOWNLOADS[what]
    status, file = visit.ask("status", recent=1), visit.scratch / f"{what}.{ending}"
    try:
        with explained("write", file):
            write(visit, file)
    except TrackerError as error:
        return _export_page(visit, what, problem_of(error))
    return visit.download(file, f"{slug(status['name'])[:60] or 'campaign'}-{file.name}")
