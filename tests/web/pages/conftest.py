import shutil
from contextlib import chdir

import pytest

from tests.helpers import GameMaster

FOURTH_NIGHT = """
    session start "The reckoning" --date 1668-08-01
    ship edit Zephyr --fleet Brethren
    account add "the chandler"
    debt add Zephyr "the chandler" 120 --reason cordage
    debt add anne emile 7 --reason "a wager at cards" --secret
    note "The governor is a spy" --secret
    goods add sugar --to Zephyr --count 12 --value 5
    character maim emile left-leg --cause "a round shot"
    prize add "the salt barge" --by Zephyr --amount 400
    prize forfeit "the salt barge" emile --reason "asleep on watch"
    prize divide Zephyr --prize "the salt barge" --cut owners=1/4
    character die hawkins --cause "a fever"
    board start Zephyr "Santa Rita"
    board roll --seed 3
"""


@pytest.fixture(scope="session")
def four_nights(played, tmp_path_factory):
    path = tmp_path_factory.mktemp("books") / "campaign.db"
    shutil.copy(played, path)
    with chdir(path.parent):
        GameMaster(path).play(FOURTH_NIGHT)
    return path


@pytest.fixture
def books(empty, four_nights):
    """The demo, whose correction is entry 43, and a fourth night with one of everything."""
    shutil.copy(four_nights, empty.path)
    return empty
