"""The import page asks what a roster leaves open."""

from tests.helpers import FIXTURES
from tests.web.forms.reading import ask

READ, AGAIN, IMPORT = "Show how it is read", "Read it again", "Import it"


def upload(visit, name):
    data = (FIXTURES / "rosters" / name).read_bytes()
    file = (name, data.replace(b"Brisk", b"Swift").replace(b"Tardy", b"Late"))  # not the sample's
    return visit("/import").press(READ, files={"file": file})


def test_own_headings_are_asked_about_and_the_missing_ship_is_offered(visit, table):
    page = upload(visit, "own-headings.csv")
    assert page.status == 422 and "What is under" in page.text and "--column" not in page.text
    columns = {"column": ["Pirate=character", "Sails on=ship", "Loot (£)=purse"]}
    page = page.press(AGAIN, columns)
    assert page.status == 422 and "--add-ship" not in page.text
    assert "Petrel=2" in page.options["add_ship"]
    page = page.press(AGAIN, {"add_ship": "Petrel=2"})
    assert "Amounts marked £" in page.text
    page.press(IMPORT)
    petrel = ask(table.path, "ship show", ship="Petrel")
    assert (petrel["masts"], petrel["crew"]) == (2, ["Anne Swift", "Tom Late"])


def test_loot_is_given_to_a_holder_who_is_added_with_it(visit, table):
    page = upload(visit, "loot-no-holder.csv")
    assert page.status == 422 and "“Holder”" in page.text
    page = page.press(AGAIN, {"holder": "Petrel"})
    page.press(AGAIN, {"add_ship": "Petrel=1"}).press(IMPORT)
    assert len(ask(table.path, "ship show", ship="Petrel")["goods"]) == 3


def test_a_markdown_table_is_uploaded(visit):
    page = upload(visit, "crew-table.md")
    assert page.status == 200 and "Ada Vane enters the books as captain" in page.text
