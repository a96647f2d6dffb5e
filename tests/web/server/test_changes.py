"""One event for each change that a seat may know of."""

from tests.web.server.test_players import answer, question


def counts(table, streams):
    table.stop()
    return [len(stream.rest()) for stream in streams]


def test_a_secret_and_its_undoing_reach_only_those_who_may_know(table):
    streams = [seat.listen() for seat in (table.gm, table.player("Blue"), table.screen)]
    for path, body in (
        ("note", {"text": "Mutiny", "secret": True}),
        ("undo", {}),
        ("note", {"text": ""}),  # refused
        ("note", {"text": "Land ho"}),
        ("undo", {}),
    ):
        table.gm.post(f"/api/{path}", json=body)
    assert counts(table, streams) == [4, 2, 2]


def test_a_draft_is_a_change_and_a_secret_beside_it_is_none(action):
    blue = action.player("Blue")
    streams = [seat.listen() for seat in (action.gm, blue, action.screen)]
    answer(blue, question(blue, "Anne"), "6 6")
    action.gm.post("/api/note", json={"text": "Mutiny", "secret": True})
    assert counts(action, streams) == [2, 1, 1]


def test_the_command_lines_changes_are_told_and_one_that_was_missed_is_made_up(company, table):
    stream = table.screen.listen()
    company("note First")
    first = stream.next_mark()
    table.stop()
    table.start()
    unchanged = table.screen.listen(headers={"Last-Event-ID": first})
    assert counts(table, [unchanged]) == [0]
    company("note Second")
    table.start()
    assert table.screen.listen(headers={"Last-Event-ID": first}).next_mark() not in (None, first)
