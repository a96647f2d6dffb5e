import pytest

from tests.helpers import GameMaster


@pytest.fixture
def nights(company):
    """Sessions 1 (7 to 9) and 2 (10, 11); correction 12 makes the first wound 3, not 5."""
    company.play("""
        session start "First night"
        character wound Anne 5 --cause "a duel"
        session end
        session start
        character wound Anne 1
        amend 8 --reason misheard -- character wound Anne 3 --cause "a duel"
    """)
    return company


@pytest.mark.parametrize(
    ("when", "hp"),
    [
        ("", 26),
        ("--at 7", 30),
        ("--at '#8'", 27),
        ("--at session:1", 27),
        ("--at 8 --as-recorded", 25),
        ("--at session:1 --as-recorded", 25),
        ("--at 11 --as-recorded", 24),
        ("--at 12 --as-recorded", 26),
    ],
)
def test_state_at_a_point(nights, when, hp):
    assert nights.json(f"character show Anne {when}")["hp"] == hp


def test_a_removed_entry_keeps_its_place_and_a_correction_has_none(nights):
    nights("void 8 --reason x")
    assert nights.json("character show Anne --at 8")["hp"] == 30
    nights.refuses("status --at 12", "--as-recorded")
    nights.refuses("status --at 99", "no entry 99")
    nights.refuses("character show Anne --at 3", "not yet in the story")


@pytest.mark.parametrize(
    "query",
    [
        "status",
        "ship list",
        "ship show Rover",
        "character list",
        "board list",
        "action list",
        "action show",
        "deed list",
        "audit",
        "prize list",
        "prisoner list",
        "purse show Anne",
        "rules show",
        "session list",
        "export careers",
        "odds board Rover Galleon",
        "why 10",
        "log",
    ],
)
def test_every_query_of_state_answers_for_a_point_as_it_did_then(flag, query):
    then = flag.json(query)
    flag.play("""
        session start
        rules set healing.per_day=2
        award share Anne
        prize divide Rover 100
        character capture Anne --by Galleon
        board start Rover Galleon
        action start Rover
    """)
    assert flag.json(f"{query} --at 12 --as-recorded") == then
    if query != "status":  # which counts the whole log's entries
        assert flag.json(f"{query} --at 12") == then
    assert flag.json(query) != then


def test_diff(nights):
    assert nights.says("diff 7 session:1") == "From 7 to session:1: Anne hit points 30 -> 27"
    assert nights.says("diff 11") == "From 11 to now, nothing changed."
    assert "24 -> 26" in nights("diff 11 12 --as-recorded")


def test_replay_tells_a_session_with_the_state_as_it_changes(nights):
    assert nights("replay --session 1") == (
        "#7   Session 1 begins: First night\n"
        "#8   Anne takes 3 damage (a duel).\n"
        "     > Anne: 27 hp\n"
        "#9   Session 1 ends.\n"
    )
    assert [frame["entry"] for frame in nights.json("replay")] == list(range(1, 12))


def test_a_fork_stops_at_the_point_and_leaves_the_original_untouched(nights):
    before = nights.path.read_bytes()
    nights("fork again.db --at session:1")
    assert nights.path.read_bytes() == before
    again = GameMaster(nights.path.with_name("again.db"))
    assert again.json("character show Anne --campaign again.db")["hp"] == 27
    assert again.json("verify --campaign again.db")["entries"] == 13
    assert "Session 2 begins" in again("session start --campaign again.db")
    nights.refuses("fork again.db", "never overwritten")
    nights.refuses("fork never.db --at 99", "no entry")
    assert not nights.path.with_name("never.db").exists()


@pytest.mark.parametrize(
    ("flags", "entries"),
    [
        ("--session 2", [10, 11]),
        ("--session 2 --all", [10, 11, 12]),
        ("--character Anne", [4, 8, 11]),
        ("--ship Galleon", [6]),
        ("--type wound", [8, 11]),
        ("--type session_started", [7, 10]),
        ("--type correction", [12]),
        ("--type entry_revised", [12]),
        ("--search DUEL", [8]),
        ("--limit 2", [10, 11]),
        ("--limit 0", list(range(1, 12))),
    ],
)
def test_log_filters(nights, flags, entries):
    assert [entry["entry"] for entry in nights.json(f"log {flags}")] == entries


def test_sessions_go_by_the_story(nights):
    assert [entry["session"] for entry in nights.json("log --limit 6")] == [None, 1, 1, 1, 2, 2]
    nights("void 9 10 --reason 'it was all one night'")
    assert [entry["entry"] for entry in nights.json("session show 1")["entries"]] == [7, 8, 11]


def test_show_gives_a_command_that_plays_the_same_when_pasted(empty):
    empty("demo --campaign campaign.db")
    story = [entry for entry in empty.json("log --limit 0") if entry["entry"] < 30]
    for entry in story:
        command = empty.json(f"show {entry['entry']}")["command"].removeprefix("tracker ")
        assert empty.json(f"--campaign again.db {command}")["events"] == entry["events"]
