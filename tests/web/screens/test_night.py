"""A whole night in Chromium: a game master, two players and the table's screen at once."""

import re

from playwright.sync_api import expect

from tests.web.screens.using import (
    PHONE,
    TELEVISION,
    check_accessible,
    in_touch,
    member,
    pick,
    press,
)


def test_a_night(gm, serve, browser):
    gm.play("""
        ship add Rover --masts 2 --faction Pirate
        character add Kidd --ship Rover --player Red --hp 30
        character add Anne --ship Rover --player Blue --hp 30 --duty marines
        ship add Galleon --masts 1 --faction Spanish --crew Cook
    """)
    table = serve(gm.path)
    master, screen = table.gm.open(browser), table.screen.open(browser, **TELEVISION)
    red, blue = (table.player(name).open(browser, **PHONE) for name in ("Red", "Blue"))
    everyone, errors = (master, screen, red, blue), []
    for page in everyone:
        page.on("pageerror", lambda error: errors.append(error))

    master.get_by_label("A name for it").fill("The plate ship")
    press(master, "Start the night")
    expect(screen.get_by_role("heading", level=1)).to_have_text("The plate ship")
    master.get_by_role("link", name="New boarding").click()
    check_accessible(master)
    press(master, "Board her")

    # Attitudes: each is hidden until the last is in.
    press(master, "Ask for attitudes")
    press(blue, "Heroic")
    expect(member(master, "Anne")).to_contain_text("Take back")
    for page in (screen, red):
        expect(member(page, "Anne")).to_contain_text("Has chosen")
        expect(member(page, "Anne")).not_to_contain_text("Heroic")
    check_accessible(master, red)
    press(red, "Average")
    expect(member(red, "Anne")).to_contain_text("Heroic")

    # The boarding: a slip, the loser's choice, an undo, and the capture.
    ours, theirs = master.get_by_label("Rover rolls"), master.get_by_label("Galleon rolls")
    ours.fill("6521")
    theirs.fill("7")
    theirs.press("Enter")
    expect(theirs).to_have_accessible_description(re.compile("no face"))
    gm("note 'A change from the terminal'")
    expect(master.locator(".latest")).to_contain_text("A change from the terminal")
    expect(ours).to_have_value("6521")
    expect(theirs).to_have_value("7")
    expect(theirs).to_have_attribute("aria-invalid", "true")
    expect(theirs).to_have_accessible_description(re.compile("no face"))
    theirs.fill("64")
    theirs.press("Enter")
    expect(screen.locator(".verdict")).to_contain_text("Galleon loses. She gives up")
    press(master, "Mast")
    expect(screen.locator(".verdict")).to_have_text("Round 1: Galleon loses a mast.")
    expect(screen.locator(".die.won")).to_have_text("5")
    check_accessible(master, screen)
    press(master, "Undo")  # the only one, and it has kept up with the log
    expect(master.locator("#notices")).to_contain_text("Undid entry")
    expect(theirs).to_have_accessible_description("")
    for pools, loss in ((("6521", "64"), "Cook"), (("6666", "1"), None)):
        expect(master.get_by_label(f"Galleon rolls {len(pools[1])}")).to_have_value("")
        ours.fill(pools[0])
        theirs.fill(pools[1])
        theirs.press("Enter")
        if loss:
            press(master, loss)
    expect(screen.locator(".fight h2")).to_have_text("Rover takes Galleon")

    # Injuries. What Blue has picked outlasts Red's roll, and then a dropped connection.
    pick(blue, 6, 5)
    pick(red, 1, 2)
    check_accessible(red)
    press(red, "Send")
    expect(member(blue, "Kidd")).to_contain_text("Unhurt")
    blue.context.set_offline(True)
    in_touch(blue, "out")
    press(blue, "Send")
    expect(blue.locator("#out-of-touch")).to_contain_text("not sent")
    pick(red, 1, 1)
    press(red, "Send")
    expect(member(screen, "Kidd")).to_contain_text("No event")
    blue.context.set_offline(False)
    expect(member(blue, "Kidd")).to_contain_text("No event")
    in_touch(blue, "in")
    press(blue, "Send")
    expect(member(screen, "Anne")).to_contain_text("Rolling for damage")

    # The server restarts half way through her wound, with the game master's die half typed.
    master.get_by_label("for damage").fill("3")
    table.stop()
    for page in everyone:
        in_touch(page, "out")
    table.start()
    for page in everyone:
        in_touch(page, "in")
    master.get_by_label("for damage").press("Enter")
    expect(blue.locator(".yours")).to_contain_text("d20")
    press(blue, "Roll for me")
    expect(blue.locator(".own")).to_contain_text("25/30")
    check_accessible(master, screen)
    master.get_by_label("Anne rolls").fill("1 1")
    press(member(master, "Anne"), "Enter")
    expect(screen.locator(".party")).to_contain_text("Action · over")
    press(master, "End the night")
    expect(blue.get_by_role("heading", level=1)).to_contain_text("Between nights")

    rounds = gm.json("board show")["rounds"]
    assert [each["lost"] for each in rounds] == [["Cook"], "mast"]
    kidd, anne = gm.json("action show")["party"]
    assert [(one["attitude"], one["injuries"][0]["dice"]) for one in (kidd, anne)] == [
        ("average", [1, 2]),
        ("heroic", [6, 5]),
    ]
    seats = [set(entry["seats"]) for entry in gm.json("log --type injury_rolled")]
    assert seats == [{"player:Red"}, {"player:Blue", "gm"}]
    assert errors == []


def test_an_error_stays_by_its_field_until_that_form_is_sent_again(company, serve, browser):
    company("action start Rover --party Anne --party Kidd --outcome victory")
    master = serve(company.path).gm.open(browser)
    annes, kidds = master.get_by_label("Anne rolls"), master.get_by_label("Kidd rolls")
    errors = master.locator(".error:visible")
    for field, dice, shown in ((annes, "7 1", ['"7"']), (kidds, "8 1", ['"7"', '"8"'])):
        field.fill(dice)
        field.press("Enter")
        expect(errors).to_contain_text(shown)
    kidds.fill("1 2")
    kidds.press("Enter")
    expect(member(master, "Kidd")).to_contain_text("Unhurt")
    expect(errors).to_have_text([re.compile('"7"')])
    expect(annes).to_have_value("7 1")


def test_long_names_and_a_party_of_six_fit_a_phone_and_a_television(company, serve, browser):
    company("ship edit Galleon --name", "Nuestra Señora de la Concepción y las Ánimas")
    for name in ("W" * 60, "Jean-Baptiste de la Tour d'Auvergne", "Mary Lark"):
        company("character add --ship Rover --player Gold", name)
    company.play("action start Rover --outcome victory --enemy nuestra")
    for name in ("Kidd", "Anne", "Gunn", "WWW", "Jean", "Mary"):
        company(f"action injury {name} --dice 1,2")
    table = serve(company.path)
    screen = table.screen.open(browser, **TELEVISION)
    last = screen.locator(".member").last.bounding_box()
    assert last["y"] + last["height"] <= 1080
    master = table.gm.open(browser, **PHONE, color_scheme="dark")
    check_accessible(master, table.player("Gold").open(browser, **PHONE, color_scheme="dark"))
    for path in ("action", "seats"):
        master.goto(f"{table.url}/gm/{path}")
        check_accessible(master)
