"""The game master's API, and what no request may do."""

import json
from pathlib import Path

import pytest

from tracker import Campaign
from tracker.engine.kinds import File
from tracker.game.catalogue import COMMANDS
from tracker.queries.catalogue import QUERIES


def route(name):
    return f"/api/{name.replace(' ', '/')}"


@pytest.mark.parametrize(
    ("query", "args"),
    [
        ("ship show", {"ship": "Zephyr"}),
        ("character show", {"character": "anne", "at": "session:2", "recent": 2}),
        ("status", {"at": 20, "as_recorded": True, "seen_by": "table"}),
        ("odds board", {"attacker": "3", "defender": "2"}),
    ],
)
def test_a_query_answers_as_the_python_api_does(sample, serve, query, args):
    with Campaign.open(sample.path) as campaign:
        expected = json.loads(json.dumps(campaign.ask(query, **args)))
    assert serve(sample.path).gm.get(route(query), **args).json == expected


def test_every_query_and_command_has_a_route(table):
    for query in QUERIES:
        assert table.gm.get(route(query)).status in (200, 422), query
    for command in COMMANDS:
        assert table.gm.post(route(command), json={"dry_run": True}).status in (200, 422), command
    assert [table.gm.get(path).status for path in ("/api/note", "/api/nothing")] == [405, 404]


def test_writes_undo_and_corrections(company, table):
    post = table.gm.post
    added = post("/api/ship/add", json={"name": "Gull", "masts": 2, "crew": ["Oarsman"]}).json
    assert (added["entry"], company.ship("Gull")["masts"]) == (7, 2)
    assert (
        post("/api/ship/shoot", json={"ship": "Rover", "target": "Gull", "hits": 1}).status == 200
    )
    void = {"entries": [7], "reason": "No such ship"}
    refused = post("/api/void", json=void)
    assert (refused.status, set(refused.json)) == (409, {"message", "hint", "preview"})
    assert post("/api/void", json=void | {"cascade": True, "head": 7}).status == 409
    assert post("/api/void", json=void | {"cascade": True, "head": 8}).status == 200
    company.refuses("ship show Gull")
    assert post("/api/undo").status == 200
    amend = {"entry": 7, "command": "ship add", "args": {"name": "Gull", "masts": 4}}
    assert post("/api/amend", json=amend | {"reason": "A slip", "recompute": True}).status == 200
    assert company.ship("Gull")["masts"] == 3
    assert table.gm.get("/api/verify").json["problems"] == []


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", b"\xff", b'{"text": "\\ud800"}', b'{"txet": "a"}', b'{"text": ' + b"[" * 9999],
)
def test_a_bad_body_is_refused_and_writes_nothing(table, entries, body):
    reply = table.gm.request("POST", "/api/note", body)
    assert (reply.status, set(reply.json), entries()) == (422, {"message", "hint"}, 6)


def test_no_keyword_names_a_file_on_the_server(table, entries):
    Path("private.txt").write_text("[boarding]\n")
    Path("cards.csv").write_text("name\nGull\n")
    naming = [
        (name, each.name)
        for name, command in COMMANDS.items()
        for each in command.inputs
        if isinstance(each.kind, File) or each.hidden
    ]
    assert {("note", "file"), ("rules load", "file"), ("ship add", "cards")} <= set(naming)
    for command, keyword in naming:
        args, edit = {keyword: "private.txt"}, {"entry": 6, "reason": "r", "command": command}
        for reply in (
            table.gm.post(route(command), json=args),
            table.gm.post("/api/insert", json=edit | {"args": args}),
            table.gm.post("/api/open", json={"command": command, "args": args}),
            table.gm.post(
                "/api/correct", json={"edits": [["insert", 6, command, args]], "reason": "r"}
            ),
        ):
            assert reply.status == 422
            assert "cannot name a file" in reply.text or "takes no keyword" in reply.text
    for path in ("/api/backup", "/api/export/log", "/api/rules/export"):
        assert table.gm.get(path, output="out.txt", file="out.txt").status == 422
    assert table.gm.get("/static/../templating.py").status == 404
    assert (entries(), Path("out.txt").exists()) == (6, False)


def test_files_are_uploaded_and_downloaded(company, table):
    files = {"file": ("night.txt", b"A fair wind")}
    assert table.gm.post("/api/note", {"args": '{"dry_run": true}'}, files=files).status == 200
    assert table.gm.post("/api/note", files=files).json["entry"] == 7
    assert "A fair wind" in company("show 7")
    Path("copy.db").write_bytes(table.gm.get("/api/backup").body)
    assert company.json("verify --campaign copy.db") == company.json("verify")
    assert table.gm.get("/api/export/log").text == company("export log")


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "127.0.0.1.elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_can_neither_write_nor_read(table, entries, headers):
    for table.server.site.lan in (False, True):
        assert table.gm.post("/api/note", json={"text": "a"}, headers=headers).status == 403
        assert table.gm.get("/api/status", headers).status == 403
    assert entries() == 6
    ours = {"Origin": table.url, "Sec-Fetch-Site": "same-origin"}
    assert table.gm.post("/api/note", json={"text": "a"}, headers=ours).status == 200


def test_every_reply_has_a_strict_policy(table):
    for reply in (
        table.gm.get("/api/status"),
        table.gm.get("/static/live.js"),
        table.stranger.get("/"),
    ):
        policy = reply.headers["Content-Security-Policy"]
        assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(
            policy.split("; ")
        )
        assert "unsafe" not in policy
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
        assert "Access-Control-Allow-Origin" not in reply.headers
