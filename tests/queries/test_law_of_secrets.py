"""What a viewer is shown is the same whether or not the secrets kept from them were recorded.

Two campaigns are played side by side. Where one records a secret, its twin records an empty
secret note, which only keeps their entry numbers in step. The last test shows that such a note
itself changes nothing. For a long run, set TRACKER_LAWS_EXAMPLES.
"""

import json
import os
import shutil
from collections import Counter
from random import Random

import pytest

from tests.moves import any_move
from tracker import Campaign, Refusal
from tracker.queries.catalogue import QUERIES
from tracker.store.memory import Memory

CAMPAIGNS = max(int(os.environ.get("TRACKER_LAWS_EXAMPLES", 10)) // 4, 2)
VIEWERS = ("table", "Green")  # Green plays Gunn, who is party to no secret
PLACEHOLDER = "note", {"text": "-", "secret": True}
CONSENT = {"recompute": True, "cascade": True}
# These read no log, so the twin's game master gets the same answer with no filter at all.
OF_THE_STATE = ("ship list", "character list", "ledger", "debt list", "goods list", "standings")


def secret_move(dice, real):
    """A new secret, or something that concerns only the secrets that there are."""
    pick, amount = dice.choice, dice.choice([3, 50, 700])
    names = real.ask("names")
    known = [f"character:{name}" for name in ("Kidd", "Anne") if name in names["character"]]
    one, other = dice.sample([*known, *(f"ship:{name}" for name in names["ship"])], 2)
    hush = {"reason": "hush", "secret": True}
    debts = [debt["id"] for debt in real.ask("debt list") if debt["secret"]] or [1]
    return pick(
        [
            ("note", {"text": "Gunn is a hush spy", "secret": True}),
            ("purse pay", {"amount": amount, "to": one, **hush}),
            ("purse pay", {"amount": amount, "from_": one, "to": other, **hush}),
            ("debt add", {"debtor": one, "creditor": other, "amount": amount, **hush}),
            ("debt add", {"debtor": one, "creditor": other, "amount": 9, "lent": True, **hush}),
            ("debt pay", {"debt": pick(debts), "amount": 1}),
            ("debt forgive", {"debt": pick(debts)}),
            *[("ship add", {"name": "Hush", "masts": 3, "fleet": "Hushed", "secret": True})] * 3,
            ("character add", {"name": "Hushman", "ship": "Hush", "secret": True}),
            ("character add", {"name": "Hushwife", "player": "Red", "secret": True}),
            ("character wound", {"character": pick(["Hushman", "Hushwife"]), "points": 2}),
            ("ship casualty", {"ship": "Hush", "masts": 1}),
            ("goods add", {"name": "hush money", "to": "ship:Hush", "count": 4}),
            ("purse pay", {"amount": amount, "to": "ship:Hush", "reason": "hush"}),
            ("award bonus", {"character": "Hushman", "amount": 5, "reason": "hush"}),
        ]
    )


def questions(dice, twin):
    """Every query, about what is known and about what is not."""
    names, last = twin.ask("names"), twin.ask("status")["entries"]
    ships, people = [*names["ship"], "Hush", "Hus"], [*names["character"], "Hushman", "Hushmen"]
    entries = range(1, last + 1)
    values = {
        "ship": ships,
        "attacker": ships,
        "defender": ships,
        "character": people,
        "who": [*ships, *people],
        "entry": entries,
        "first": entries,
        "second": entries,
        "outcome": ["victory"],
        "session": [1],
        "number": [1],
        "fleet": ["Hushed", "Red"],
        "search": ["hush", "secret", "Anne"],
        "type": ["kept_secret", "money_paid", "entry_revised"],
        "all": [True],
    }
    for name, query in QUERIES.items():
        inputs = query.declaration.inputs
        for turn in range(6 if inputs else 2):
            wanted = [i.name for i in inputs if i.required or (turn and dice.random() < 0.4)]
            args = {key: dice.choice(values.get(key, entries)) for key in wanted}
            if turn % 2:
                args |= {"at": dice.choice(entries), "as_recorded": dice.random() < 0.5}
            yield name, {**args, "recent": dice.choice([None, 2])}
    for entry in entries:
        yield "show", {"entry": entry}
        yield "why", {"entry": entry}


def without_clock(value):
    if isinstance(value, dict):
        skipped = ("recorded_at", "fingerprint")
        return {key: without_clock(each) for key, each in value.items() if key not in skipped}
    return [without_clock(each) for each in value] if isinstance(value, list) else value


def shown(campaign, query, **args):
    try:
        return without_clock(campaign.ask(query, **args))
    except Refusal as refusal:
        return refusal.message, refusal.hint


def tried(write):
    try:
        return write()
    except Refusal:
        return None


def warns_of_a_secret(result):
    return any("secret" in each or "gives away" in each for each in result["notes"])


def play(dice, real, twin, folder, made):
    secrets, floor = [], twin.ask("status")["entries"]  # nothing up to the floor is undone
    for _ in range(70):
        kind = dice.choices(["secret", "public", "void", "undo", "amend"], [8, 10, 1, 1, 1])[0]
        last = twin.ask("status")["entries"]
        if kind == "secret":
            command, args = secret_move(dice, real)
            if done := tried(lambda: real.record(command, **args)):  # noqa: B023
                secrets.append(done["entry"])
                twin.record(PLACEHOLDER[0], **PLACEHOLDER[1])
                made[command] += 1
        elif kind == "public":
            command, args = any_move(dice, twin, folder)
            if args.get("secret") or command == "reveal":
                continue
            args["seed"] = dice.getrandbits(32)
            previews = [
                tried(lambda: each.record(command, dry_run=True, **args))  # noqa: B023
                for each in (real, twin)
            ]
            if all(previews) and not warns_of_a_secret(previews[0]):
                for each in (real, twin):
                    each.record(command, **args)
                made["public"] += 1
        elif kind == "undo" and last > floor:
            floor = real.undo()["entry"]
            twin.undo()
        elif kind == "void" and secrets:
            edits = [("void", secrets.pop())]
            if all(tried(lambda: c.correct(edits, "x", dry_run=True)) for c in (real, twin)):  # noqa: B023
                plain = tried(lambda: real.correct(edits, "a hush slip"))  # noqa: B023
                made["void"] += bool(plain and twin.correct(edits, "another slip"))
        elif kind == "amend":  # written openly by mistake
            note = real.record("note", text="hush: the cook is a spy")["entry"]
            real.correct([("amend", note, "note", {"text": "hush", "secret": True})], "hush")
            twin.record(PLACEHOLDER[0], **PLACEHOLDER[1])
            twin.correct([("amend", note, "note", {"text": "+", "secret": True})], "a slip")
            floor = note + 1
            made["amend"] += 1


@pytest.mark.parametrize("seed", range(CAMPAIGNS))
def test_no_query_shows_a_viewer_whether_a_secret_was_recorded(company, tmp_path, seed):
    company.play("session start\npurse pay 900 --to Kidd --reason savings")
    dice, made = Random(seed), Counter()
    copy = shutil.copy(company.path, tmp_path / "twin.db")
    with Campaign.open(company.path) as real, Campaign.open(copy) as twin:
        play(dice, real, twin, tmp_path, made)
        assert made["public"] > 5 and made.total() > made["public"] + 5
        assert "hush" in json.dumps(real.ask("log")).lower()
        if seed % 2:  # as in the server, where every viewer's queries share what has been read
            real._served(Memory(), None)
        for query, args in questions(dice, twin):
            if dice.random() < 0.2:
                shown(real, query, **args)  # the game master's look must leave no trace
            args["seen_by"] = dice.choice(VIEWERS)
            assert shown(real, query, **args) == shown(twin, query, **args), (query, args)
        for query in OF_THE_STATE:
            assert shown(real, query, seen_by="table") == shown(twin, query), query


def test_a_secret_note_changes_nothing_but_the_count_of_entries(sample, tmp_path):
    copy = shutil.copy(sample.path, tmp_path / "twin.db")
    with Campaign.open(sample.path) as real, Campaign.open(copy) as twin:
        real.record(PLACEHOLDER[0], **PLACEHOLDER[1])
        for query, args in questions(Random(1), twin):
            told, expected = (shown(c, query, seen_by="table", **args) for c in (real, twin))
            assert numberless(told) == numberless(expected), (query, args)


def numberless(value):
    if isinstance(value, dict):
        return {
            key: numberless(each)
            for key, each in value.items()
            if not (key in ("entries", "last_entry") and isinstance(each, int))
        }
    return [numberless(each) for each in value] if isinstance(value, list) else value
