import pytest

from tests.helpers import sql
from tracker.web.server import routing


@pytest.fixture
def page(monkeypatch):
    """Declares pages for this test alone, before the first request from their seats."""
    routing.find_pages()
    monkeypatch.setattr(routing, "PAGES", list(routing.PAGES))
    return routing.page


@pytest.fixture
def table(company, serve):
    """Red plays Kidd, Blue plays Anne, and Green plays Gunn. The last entry is 6."""
    return serve(company.path)


@pytest.fixture
def action(company, table):
    """Entry 7 starts an action, in which all three are due to roll for injury.

    In a defeat, Anne's 6 and 6 come to 15: a serious wound, which takes a d6 and a d20.
    """
    company("action start Rover --outcome defeat --enemy Galleon")
    return table


@pytest.fixture
def entries(empty):
    """Counts the log's entries through a connection of its own."""
    return lambda: sql(empty.path, "SELECT count(*) FROM entries")[0][0]
