"""A double tap or a retry records once."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tracker.errors import Refusal
from tracker.web.server.idempotency import KeptReplies
from tracker.web.server.seats import GM
from tracker.web.server.site import Site


def note(client, key, text="Ahoy"):
    return client.post("/api/note", json={"text": text}, headers={"Idempotency-Key": key})


def test_taps_at_once_and_a_retry_after_a_restart_get_the_first_reply(table, entries):
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: note(table.gm, "a"), range(6)))
    table.stop()
    table.start()
    replies.append(note(table.gm, "a"))
    assert {(reply.status, reply.json["entry"]) for reply in replies} == {(200, 7)}
    assert (note(table.gm, "a", "Other words").status, entries()) == (422, 7)
    assert note(table.gm, "b").json["entry"] == 8


def test_a_refusal_does_not_use_up_the_key(table):
    assert (note(table.gm, "a", "").status, note(table.gm, "a").status) == (422, 200)


def test_one_seat_never_gets_anothers_reply(action):
    same, roll = {"Idempotency-Key": "a"}, {"character": "Anne", "dice": "1,1"}
    assert action.player("Blue").post("/api/action/injury", json=roll, headers=same).status == 200
    assert action.player("Red").post("/api/action/injury", json=roll, headers=same).status == 403


def test_a_form_sent_twice_records_once_unless_it_was_changed(table, page, entries):
    @page("/jot", methods=("POST",))
    def jot(visit):
        return visit.redirect(f"/entry/{visit.campaign.record('note', **visit.form)['entry']}")

    sent = [table.gm.post("/gm/jot", {"once": "a", "text": text}) for text in ("x", "x", "y")]
    assert [reply.headers["Location"][-1] for reply in sent] == ["7", "7", "8"]
    assert entries() == 8


def test_a_write_cut_off_by_a_crash_is_not_made_again(tmp_path):
    def crash():
        raise SystemExit

    first, second = (KeptReplies(Site(tmp_path / "c.db", 0, lan=False)) for _ in range(2))
    with pytest.raises(SystemExit):
        first.once(GM, "a", "note", crash)
    with pytest.raises(Refusal, match="stopped while it was recording"):
        second.once(GM, "a", "note", crash)
    first.close()
    second.close()


def test_damaged_receipts_do_not_keep_the_server_from_starting(company, serve):
    Path(f"{company.path}.receipts").write_text("nonsense" * 100)
    assert note(serve(company.path).gm, "a").status == 200
