from functools import partial

import pytest

from tests.web.forms.reading import Page


@pytest.fixture
def table(serve, sample):
    return serve(sample.path)


@pytest.fixture
def visit(table):
    """Opens one of the game master's pages in the sample campaign."""
    return partial(Page.at, table.gm)
