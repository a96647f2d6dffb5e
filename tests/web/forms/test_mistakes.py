"""Undo, redo and corrections. In the sample, entry 32 awards Anne two shares of division 33."""

from tests.web.forms.reading import Page, ask, fingerprint
from tracker import Campaign

PREVIEW, MAKE = "Show what it would do", "Make this correction"


def note(table, text):
    with Campaign.open(table.path) as campaign:
        return campaign.record("note", text=text)["entry"]


def in_force(table, entry):
    return ask(table.path, "show", entry=entry)["in_force"]


def test_undo_and_redo_take_one_tap_from_a_page_that_is_up_to_date(visit, table):
    entry = note(table, "Fog")
    undone = Page(table.gm, table.gm.post("/gm/undo", {"head": entry}))
    assert "Note: Fog" in undone.text and not in_force(table, entry)
    undone.press("Redo this")
    assert in_force(table, entry)


def test_the_undo_in_any_pages_header_takes_one_tap(visit, table):
    entry = note(table, "Fog")
    assert f'name="head" value="{entry}"' in table.gm.get("/gm/audit").text


def test_a_stale_page_undoes_nothing_and_shows_what_is_last_now(visit, table):
    mine = visit("/do/note").press("Record it", {"text": "Mine"})
    theirs, before = note(table, "Theirs"), fingerprint(table.path)
    asked = mine.press("Undo this")
    assert (asked.status, fingerprint(table.path)) == (409, before)
    assert "Note: Theirs" in asked.text
    asked.press("Undo 1 entry")
    assert (in_force(table, theirs - 1), in_force(table, theirs)) == (True, False)


def test_an_undo_that_names_no_entry_asks_first(visit, table):
    before = fingerprint(table.path)
    assert "This would take back" in Page(table.gm, table.gm.post("/gm/undo")).text
    assert "Undo 3 entries" in visit("/do/undo", count=3).text
    assert visit("/undo", count="many").invalid == ["count"]
    assert "nothing to redo" in visit("/redo").text
    assert fingerprint(table.path) == before


def test_every_kind_of_entry_comes_filled_in_so_that_amending_it_changes_nothing(visit, table):
    one_of_each = {entry["events"][0]["type"]: entry for entry in ask(table.path, "log")[1:]}
    for entry in one_of_each.values():
        preview = visit(f"/correct/{entry['entry']}").press(PREVIEW, {"reason": "a check"})
        assert "Nobody gains or loses" in preview.text, entry
        assert "come out differently" not in preview.text


def test_an_amendment_leads_with_who_gains_and_needs_consent(visit, table):
    form, before = visit("/correct/32"), fingerprint(table.path)
    assert (form.value("e0.character"), form.value("e0.shares")) == (["Anne Brisk"], ["2"])
    preview = form.press(PREVIEW, {"e0.shares": "3", "reason": "three"})
    assert preview.text.index("Who gains and loses Anne Brisk") < preview.text.index("would say")
    unticked = preview.press(MAKE)
    assert (unticked.status, fingerprint(table.path)) == (409, before)
    assert "Corrected" in unticked.press(MAKE, {"recompute": "on"}).text
    assert ask(table.path, "character show", character="anne")["extra_shares"] == "3"


def test_consent_to_a_stale_or_edited_preview_writes_nothing(visit, table):
    preview = visit("/correct/32").press(PREVIEW, {"e0.shares": "3", "reason": "three"})
    before = fingerprint(table.path)
    edited = preview.press(MAKE, {"recompute": "on", "e0.shares": "9"})
    assert (edited.status, fingerprint(table.path)) == (409, before)
    assert "9 extra shares" in edited.text
    note(table, "Meanwhile")
    before = fingerprint(table.path)
    stale = preview.press(MAKE, {"recompute": "on"})
    assert (stale.status, fingerprint(table.path)) == (409, before)
    assert "moved on" in stale.text


def test_bad_input_in_a_correction_stays_beside_its_field(visit):
    page = visit("/correct/32").press(PREVIEW, {"e0.shares": "lots", "reason": "why"})
    assert (page.status, page.invalid) == (422, ["e0.shares"])
    assert (page.value("e0.shares"), page.value("reason")) == (["lots"], ["why"])
    assert visit("/correct/32").press(PREVIEW).invalid == []  # a preview needs no reason
    assert visit("/correct/999").status == visit("/correct/32", verb="burn").status == 422


def test_void_then_restore(visit, table):
    preview = visit("/correct/32").follow("Strike it out").press(PREVIEW, {"reason": "never"})
    preview.press(MAKE, {"recompute": "on"})
    assert not in_force(table, 32)
    visit("/correct/32").press(PREVIEW, {"reason": "it was"}).press(MAKE, {"recompute": "on"})
    assert in_force(table, 32)


def test_an_insert_records_the_dice_that_its_preview_showed(visit, table):
    form = visit("/correct/32").follow("Add one before").press("Show its form", {"kind": "roll"})
    typed = {"e0.notation": "10d20", "e0.reason": "weather", "reason": "forgot"}
    preview = form.press(PREVIEW, typed)
    preview.press(MAKE)
    (inserted,) = ask(table.path, "log", type="roll", search="weather")
    assert inserted["lines"][0] in preview.text


def test_a_remedy_joins_the_correction_and_saves_what_follows(visit, table):
    with Campaign.open(table.path) as campaign:
        hit = campaign.record("ship casualty", ship="Santa Rita", masts=1)["entry"]
        repair = campaign.record("ship repair", ship="Santa Rita")["entry"]
    preview = visit("/do/void", entries=hit).press(PREVIEW, {"reason": "a miss"})
    assert "Drop 1 later entry" in preview.text
    assert preview.press(MAKE).status == 409
    mended = preview.press("Add to the correction")
    assert "Drop 1" not in mended.text
    mended.press(MAKE)
    assert ask(table.path, "show", entry=repair)["removed"] == "voided"


def test_a_remedy_that_needs_new_dice_asks_for_them(visit):
    # With her explorer alive, El Leon would have rolled four dice in the round at entry 10.
    preview = visit("/correct/8", verb="void").press(PREVIEW, {"reason": "he lived"})
    asked = preview.press("Add to the correction")
    assert (asked.invalid, asked.value("e1.attacker")) == (["e1.defender"], ["6,3,1,1"])
    assert "Entry 10 would be changed" in asked.press(PREVIEW, {"e1.defender": "4331"}).text


def test_what_a_refused_insert_needs_first_goes_into_the_past_with_it(visit, table):
    entry = note(table, "Fog")
    form = visit(f"/correct/{entry}", verb="insert", kind="board roll")
    both = form.press(PREVIEW, {"reason": "forgot a fight"}).press("Add to the correction")
    assert both.invalid == ["e0.attacker", "e0.defender"]
    both.press(PREVIEW, {"e0.attacker": "Zephyr", "e0.defender": "Santa Rita"}).press(MAKE)
    start, fought, fog = ask(table.path, "log", limit=3)
    assert start["lines"][0] == "Zephyr boards Santa Rita." and fog["entry"] == entry
    assert fought["lines"][0].startswith("Round 1")


def test_several_edits_are_judged_together(visit, table):
    fog, rain = note(table, "Fog"), note(table, "Rain")
    form = visit(f"/correct/{fog}", verb="void")
    both = form.press("Add this edit", {"add-entries": str(rain), "add-verb": "amend"})
    assert both.value("e1.text") == ["Rain"]
    both.press(PREVIEW, {"e1.text": "Hail", "reason": "weather"}).press(MAKE)
    assert ask(table.path, "show", entry=rain + 1)["edits"] == [
        f"void {fog}",
        f"amend {rain} -- note Hail",
    ]


def test_a_whole_session_is_taken_back_after_its_preview(visit, table):
    before = fingerprint(table.path)
    preview = visit("/do/session/undo", number=3).press(PREVIEW)
    # Anne paid a ransom of 100 livres that night.
    assert "+100 livres" in preview.text and fingerprint(table.path) == before
    preview.press(MAKE)
    assert [each["number"] for each in ask(table.path, "session list")][:3] == [1, 2, 4]
