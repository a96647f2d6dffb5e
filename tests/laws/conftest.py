import pytest

from tests.helpers import FIXTURES
from tests.laws.test_laws import story
from tracker import Campaign
from tracker.store import checkpoints, log, projections, shortcut


@pytest.fixture
def small(monkeypatch):
    """Distances so short that a few dozen entries make an old campaign."""
    monkeypatch.setattr(checkpoints, "INTERVAL", 5)
    monkeypatch.setattr(log, "_STRETCH", 4)
    monkeypatch.setattr(projections, "REACH", 1)
    monkeypatch.setattr(shortcut, "WORTH_TRYING", 0)
    monkeypatch.setattr("tracker.services.attempting.EARLY", 20)


@pytest.fixture(scope="session")
def frozen(tmp_path_factory):
    """The story of each frozen campaign."""
    folder, stories = tmp_path_factory.mktemp("frozen"), []
    for export in sorted(FIXTURES.glob("format-*/log.jsonl")):
        path = folder / f"{export.parent.name}.db"
        Campaign.import_log(export, path).close()
        stories.append(story(path))
    return stories
