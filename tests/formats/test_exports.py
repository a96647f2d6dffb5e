import csv
from pathlib import Path

import pytest


def exported(gm, table):
    gm(f"export {table} --output out.csv")
    assert Path("out.csv").read_bytes() == gm(f"export {table}").encode()
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("name", ["=1+1", "+1", "-x", "@SUM(A1)", "007", "1/2", "TRUE"])
def test_a_name_that_a_spreadsheet_would_work_out_stays_text(gm, name):
    gm(f"ship add --masts 1 --faction={name} -- {name!r}")
    gm(f"character add --ship={name} --player={name} -- {name!r}")
    gm(f"award bonus --reason={name} -- {name!r} 5")
    for table, columns in {
        "ships": "name faction crew",
        "careers": "name ship player",
        "awards": "character reason",
        "ledger": "holder",
    }.items():
        assert {exported(gm, table)[0][column] for column in columns.split()} == {f"'{name}"}


def test_accents_amounts_and_shares(company):
    company.play("""
        character edit Anne --name "Émile, \\"le Roux\\""
        award share emile --shares 3/2 --reason merit
        award share Gunn --shares 1/3 --reason merit
        purse pay 10/5/6 --to emile --reason found
        purse pay 4 --from emile --reason rum
    """)
    careers = exported(company, "careers")
    assert [row["extra_shares"] for row in careers] == ["0", "1.5", "0 1/3"]
    assert (careers[1]["name"], careers[1]["purse"]) == ('Émile, "le Roux"', "6/5/6 livres")
    assert [row["amount_in_deniers"] for row in exported(company, "ledger")] == ["2466", "-960"]
