"""Whatever is given to a parser, the result is a value or a clear error."""

import io
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from tracker import Campaign, TrackerError
from tracker.rules.coins import CURRENCIES, parse_fraction
from tracker.rules.dice import parse_faces, parse_pair
from tracker.rules.rule_files import default_rules

typed = st.text(max_size=30) | st.text("0123456789,./ -+%e٣²", max_size=12)


def mangled(original):
    """The bytes with a few short stretches replaced."""
    edit = st.tuples(
        st.integers(0, len(original)),
        st.integers(0, 6),
        st.binary(max_size=3) | typed.map(str.encode),
    )

    def apply(edits):
        data = original
        for start, length, new in edits:
            data = data[:start] + new + data[start + length :]
        return data

    return st.lists(edit, min_size=1, max_size=3).map(apply)


@given(typed)
def test_dice(text):
    for parse in (parse_faces, parse_pair):
        with suppress(TrackerError):
            assert "".join(map(str, parse(text).faces)) == "".join(c for c in text if c.isdigit())


@given(typed, st.sampled_from(list(CURRENCIES.values())))
def test_amounts_and_shares(text, currency):
    with suppress(TrackerError):
        amount = currency.parse(text)
        assert type(amount) is int and 0 <= amount <= 10**12 * currency.unit
    with suppress(TrackerError):
        assert 0 <= parse_fraction(text, "shares") <= 1_000


@given(st.integers(0, 10**12), st.sampled_from(list(CURRENCIES.values())))
def test_an_amount_as_shown_can_be_typed(amount, currency):
    assert (
        currency.parse(currency.figures(amount)) == currency.parse(currency.brief(amount)) == amount
    )


class Discard(Exception):
    pass


def loads_or_refuses(gm, command, data):
    Path("given").write_bytes(data)
    with Campaign.open(gm.path) as campaign, pytest.raises(Discard), campaign.batch():
        try:
            campaign.record(command, file="given")
        except TrackerError as error:
            assert error.message and campaign.ask("status")["entries"] == 6
        else:  # what was accepted must also be playable
            campaign.record("action start", ship="Rover", party=["Anne"], outcome="defeat")
            campaign.record("action injury", character="Anne", total=8)
            campaign.ask("chronicle")
        raise Discard


values = st.sampled_from(
    [
        "true",
        "false",
        "0",
        "-1",
        "7",
        "101",
        "1.5",
        "nan",
        '"1/2"',
        '"x"',
        '""',
        "[]",
        '["a", 1]',
        "{}",
        "1979-05-27",
    ]
)
rule_lines = st.tuples(
    st.sampled_from([*default_rules().values, "stand_ins", "action.rank.cook.event", "action"]),
    values,
)


@settings(max_examples=200)
@given(
    data=st.lists(rule_lines.map(" = ".join), max_size=2).map("\n".join).map(str.encode)
    | mangled(b"[healing]\nper_day = 2\n")
)
def test_rules_files(company, data):
    loads_or_refuses(company, "rules load", data)


ROSTER = [
    ["name", "masts", "hands", "crew", "chest"],
    ["Tern", 2, 10, "Oar", 12.5],
    ["name", "ship", "rank", "hp", "damage", "purse", "extra shares"],
    ["Mary", "Tern", "captain", 12, 3, "1/2/3", "1/2"],
]


def workbook():
    book, file = Workbook(), io.BytesIO()
    for row in ROSTER:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@settings(max_examples=300)
@given(
    data=mangled("\n".join(",".join(map(str, row)) for row in ROSTER).encode())
    | mangled(workbook())
    | st.binary(max_size=40)
)
def test_rosters(company, data):
    loads_or_refuses(company, "import roster", data)


@pytest.fixture
def exported(captured):
    return captured("export log").encode()


@settings(max_examples=60)
@given(data=st.data())
def test_exported_logs(captured, exported, data):
    Path("log.jsonl").write_bytes(data.draw(mangled(exported)))
    result = captured.run("import log log.jsonl --campaign again.db")
    if result.status:
        assert result.err.startswith("Error: ") and not Path("again.db").exists()
    else:
        assert captured.json("verify --campaign again.db") == captured.json("verify")
        Path("again.db").unlink()
