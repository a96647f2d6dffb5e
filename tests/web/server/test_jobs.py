"""A long correction, held at a progress call. Entry 32 awards Anne two shares of division 33."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.helpers import sql
from tests.web.forms.reading import Page, ask
from tests.web.serving import Client
from tracker import Campaign
from tracker.store import file, locking, log, projections
from tracker.web.server import jobs

PREVIEW, MAKE = "Show what it would do", "Make this correction"
THREE_SHARES = {"e0.shares": "3", "reason": "a slip"}
AGREED = {"recompute": "on"}


class Browser(Client):
    def headers(self):
        return super().headers() | {"Accept": "text/html"}


class Hold:
    """Stops every announced job at its first progress call, until it is released."""

    def __init__(self):
        self.reached, self.released = threading.Event(), threading.Event()
        self.released.set()

    def __enter__(self):
        self.reached.clear()
        self.released.clear()

    def __exit__(self, *_):
        self.released.set()


@pytest.fixture
def held(monkeypatch, table):
    hold, report = Hold(), jobs.Job.report

    def held_report(job, *news):
        report(job, *news)
        if job.title and job.step.doing != "Checking the hash chain":  # as every write begins
            hold.reached.set()
            assert hold.released.wait(30)

    monkeypatch.setattr(jobs.Job, "report", held_report)
    monkeypatch.setattr(jobs, "DELAY", 0.02)
    monkeypatch.setattr(jobs, "_POLL", 0.02)
    # So that the sample is long enough to report its progress.
    monkeypatch.setattr(log, "_CHUNK", 2)
    monkeypatch.setattr(projections, "REACH", 0)
    monkeypatch.setattr(file, "_BRIEF", -1)
    monkeypatch.setattr(locking, "_STEPS_UNTIMED", 1)
    return hold


@pytest.fixture
def table(serve, sample):
    return serve(sample.path)


@pytest.fixture
def gm(table):
    return Browser(table, table.gm.key, "/gm")


@pytest.fixture
def annes(table):
    return table.player(ask(table.path, "character show", character="anne")["player"])


def collected(gm, reply):
    while reply.status == 202:
        reply = gm.get(reply.headers["location"])
    return Page(gm, reply)


def previewed(gm):
    return collected(gm, Page.at(gm, "/correct/32").send(PREVIEW, THREE_SHARES))


def roll(player, key="one"):
    args = {"notation": "d6", "for_": "Anne Brisk", "reason": "a wager"}
    return player.post("/api/roll", json=args, headers={"Idempotency-Key": key})


def written_after(table, last):
    rows = sql(table.path, f"SELECT kind FROM entries WHERE number > {last} ORDER BY number")
    return [kind for (kind,) in rows]


def head(table):
    return ask(table.path, "head")["entry"]


def test_a_player_writes_during_a_preview_which_then_sees_that_entry(table, gm, annes, held):
    form, last = Page.at(gm, "/correct/32"), head(table)
    with held:
        reply = form.send(PREVIEW, THREE_SHARES)
        assert reply.status == 202 and held.reached.wait(30)
        shown = Page(gm, gm.get(reply.headers["location"])).text
        assert "Step 1: " in shown and "0% of this step" in shown
        assert "Nothing is being written" in shown
        assert roll(annes).status == 200
    preview = collected(gm, reply)
    assert f'name="head" value="{last + 1}"' in preview.html
    assert "Corrected" in collected(gm, preview.send(MAKE, AGREED)).text
    assert written_after(table, last) == ["game", "correction"]


def test_pages_load_and_writes_wait_while_it_is_made_once(table, gm, annes, held):
    preview, last, stream = previewed(gm), head(table), table.screen.listen()
    with ThreadPoolExecutor(3) as pool, held:
        reply = preview.send(MAKE, AGREED)
        assert held.reached.wait(30)
        address = reply.headers["location"]
        assert preview.send(MAKE, AGREED).headers["location"] == address
        rolls = [pool.submit(roll, annes) for _ in range(3)]  # as a phone that tries again
        for seat in (annes, table.screen):
            page = seat.get(address.replace("/gm/correct/32", f"{seat.path}/"))
            assert page.status == 200 and "Making the correction" not in page.text
            assert seat.get(address).status == 403
        assert gm.get("/gm/").status == 200
        assert written_after(table, last) == []
    assert stream.next_mark()  # nobody has collected the reply, as when the tab is closed
    assert [each.result().status for each in rolls] == [200] * 3
    assert "Corrected" in collected(gm, reply).text
    assert "Corrected" in collected(gm, preview.send(MAKE, AGREED)).text
    assert written_after(table, last) == ["correction", "game"]


def test_an_entry_written_while_it_waits_for_the_lock_brings_a_new_preview(table, gm, held):
    preview, last = previewed(gm), head(table)
    with Campaign.open(table.path) as other, other.batch():
        other.record("note", text="Meanwhile")
        reply = preview.send(MAKE, AGREED)
        assert "Making the correction" in reply.text
    assert "The log has moved on" in collected(gm, reply).text
    assert written_after(table, last) == ["game"]


def test_a_player_writes_during_the_preview_of_a_long_undo(table, gm, annes, held):
    collected(gm, previewed(gm).send(MAKE, AGREED))
    last = head(table)
    with held:
        reply = gm.get("/gm/undo")
        assert held.reached.wait(30)
        assert roll(annes).status == 200
    preview = collected(gm, reply)
    assert "This would take back" in preview.text and "Anne Brisk" in preview.text
    assert "had moved on" in collected(gm, preview.send("Undo 1 entry")).text
    assert written_after(table, last) == ["game"]


def test_a_script_gets_the_reply_itself_however_long_it_takes(table, held):
    form = Page.at(table.gm, "/correct/32")
    with ThreadPoolExecutor(1) as pool, held:
        preview = pool.submit(form.press, PREVIEW, THREE_SHARES)
        assert held.reached.wait(30)
        with pytest.raises(TimeoutError):  # by when a browser would have had its progress page
            preview.result(10 * jobs.DELAY)
    assert "Who gains and loses" in preview.result().text


def test_a_forgotten_job_says_where_to_look(gm):
    reply = gm.get("/gm/correct/32", working="gone")
    assert reply.status == 404 and "the log shows whether it was written" in reply.text


def test_a_step_is_counted_when_its_name_changes_or_it_starts_again():
    job = jobs.Job()
    for news in [("Reading", 0, 9), ("Reading", 5, 9), ("Reading", 0, 9), ("Writing", 2, 4)]:
        job.report(*news)
    assert job.step == (3, "Writing", 2, 4)


@pytest.mark.parametrize("scripts", [True, False])
def test_the_progress_gives_way_to_the_preview(table, browser, held, scripts):
    page = table.gm.open(browser, "/correct/32?verb=void", java_script_enabled=scripts)
    with held:
        page.get_by_role("button", name=PREVIEW).click()
        expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("button", name=MAKE)).to_be_visible()


def test_now_shows_a_long_undo_in_place(table, gm, browser, held):
    collected(gm, previewed(gm).send(MAKE, AGREED))
    page, last = table.gm.open(browser), head(table)
    with held:
        page.get_by_role("button", name="Undo", exact=True).click()
        expect(page.locator("#notices").get_by_role("progressbar")).to_be_visible()
    expect(page.locator("#notices")).to_contain_text(f"Undid entry {last}")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert written_after(table, last) == ["undo"]
