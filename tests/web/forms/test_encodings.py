"""An upload that is not Unicode is shown as it was read, and its encoding can be chosen."""

from tests.web.forms.reading import ask
from tracker import Campaign

CENTRAL = {"encoding": "cp1250"}


def test_a_roster_is_read_again_in_the_chosen_encoding(visit, table):
    file = {"file": ("crew.csv", "Name,Player\nŁukasz,Pink\n".encode("cp1250"))}
    guessed = visit("/import").press("Show how it is read", files=file)
    assert "ukasz. If that is wrong, it needs “Encoding”" in guessed.text
    assert "cp1250" in guessed.options["encoding"]
    guessed.press("Read it again", CENTRAL).press("Import it")
    assert ask(table.path, "character show", character="Łukasz")["name"] == "Łukasz"


def test_a_card_list_keeps_the_encoding_that_was_chosen(visit, table):
    file = {"file": ("cards.csv", "Name,Type,Masts,Ability\nŁódź,Ship,2,\n".encode("cp1250"))}
    assert "which gives: Łódź." in visit("/cards").press("Upload it", CENTRAL, files=file).text
    form = visit("/do/ship/add")
    assert "encoding" not in form.options
    form.press("Record it", {"card": "Łódź"})
    assert ask(table.path, "ship show", ship="Łódź")["masts"] == 2


def test_founding_says_how_the_rules_were_read(visit, table):
    file = {"rules": ("house.toml", "# Łódź\nhealing.per_day = 7".encode("cp1250"))}
    welcome = visit("/welcome").press("Put it away")
    founded = welcome.press("Begin the log", {"name": "New", **CENTRAL}, files=file)
    assert "which gives: Łódź." in founded.text and "New is on the table" in founded.text
    with Campaign.open(table.path) as campaign:
        assert campaign.ask("rules show")["rules"]["healing.per_day"] == 7
