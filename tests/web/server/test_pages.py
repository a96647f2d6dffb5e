"""What the framework gives a page."""

import pytest
from starlette.responses import JSONResponse

from tracker.web.server import routing


@pytest.fixture
def page(monkeypatch):
    """Declares pages for this test alone."""
    routing.find_pages()
    monkeypatch.setattr(routing, "PAGES", list(routing.PAGES))
    return routing.page


def test_a_page_gets_its_blanks_fields_and_uploads(company, serve, page):
    saved = []

    @page("/echo/{words:path}", methods=("POST",))
    def echo(visit):
        saved.append(visit.uploads["file"])
        told = dict(visit.params), visit.form.getlist("a"), saved[0].name, saved[0].read_text()
        return JSONResponse([*told, visit.ask("status")["name"]])

    gm, files = serve(company.path).gm, {"file": ("../crew.csv", b"Anne")}
    reply = gm.post("/gm/echo/ship/add?q=1&words=no", [("a", "é"), ("a", "2")], files=files)
    assert reply.json == [{"q": "1", "words": "ship/add"}, ["é", "2"], "crew.csv", "Anne", "Test"]
    assert not saved[0].exists()
