import shutil
from contextlib import chdir

import pytest

from tests.helpers import GameMaster

THREE_NIGHTS = """
    init "The Windward Passage" --date 1668-04-12
    ship add Zephyr --masts 1 --faction Pirate --crew Oarsman --ability extra-die
    character add "Captain Jack Hawkins" --ship Zephyr --player Red --rank captain
    ship add "El Leon" --masts 3 --faction Spanish --crew Explorer
    session start "The lion and the breeze"
    ship ram Zephyr "El Leon"
    ship shoot Zephyr "El Leon"
    ship casualty "El Leon" --crew Explorer --cause "killed by Hawkins"
    board start Zephyr "El Leon"
    board roll --attacker 6311 --defender 433
    board roll --attacker 4421 --defender 53 --lose Oarsman
    board roll --attacker 422 --defender 41
    board roll --attacker 643 --defender 5
    session start "The plate ship" --date 1668-05-03
    ship edit Zephyr --hands 12
    character add "Anne Brisk" --ship Zephyr --player Blue --duty marines --hp 14
    character add "Émile Roux" --ship Zephyr --player Green --rank chief-gunner --duty gunnery
    ship add "Santa Rita" --masts 4 --faction Spanish --hands 60
    action start Zephyr --heroic Anne --outcome victory --enemy "Santa Rita"
    action injury hawkins --dice 3,4
    action injury anne --dice 6,5 --damage-die 2 --location-die 15
    action injury emile --dice 5,4 --location-die 18
    action event hawkins --dice 2,4
    action event anne --dice 5,5
    action event emile --dice 6,6
    action resolve anne won
    action injury anne --dice 1,1
    action injury anne --dice 2,1
    action resolve emile subdued --foe "Don Diego" --foe-hp 4/12 --ransom 300
    award bonus anne 20
    undo
    award share anne
    prize divide Zephyr 1000 --charges 100
    session start "The guarda costa" --date 1668-06-20
    rest 10
    ransom pay diego
    action start Zephyr --party Anne:average --outcome defeat
    action injury anne --dice 2,3 --location-die 9
    action event anne --dice 6,5
    action resolve anne lost --by "the Governor of Havana" --ransom 100
    ransom pay anne
    session end
    amend 32 --reason "a flag is worth two" --recompute -- award share anne --shares 2
"""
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
def shelf(tmp_path_factory):
    """A folder with the campaign after its third night and after its fourth."""
    folder = tmp_path_factory.mktemp("books")
    gm = GameMaster(folder / "campaign.db")
    with chdir(folder):
        for script, name in ((THREE_NIGHTS, "three.db"), (FOURTH_NIGHT, "four.db")):
            gm.play(script)
            shutil.copy(gm.path, name)
    return folder


@pytest.fixture
def voyage(empty, shelf):
    """Boarding 9, Anne (16) and her deed (26), award 32, division 33, and correction 43."""
    shutil.copy(shelf / "three.db", empty.path)
    return empty


@pytest.fixture
def books(empty, shelf):
    """The same, and a fourth night with one of everything: prize 52, division 54, boarding 56."""
    shutil.copy(shelf / "four.db", empty.path)
    return empty
