import copy
import json
import marshal
import pickle

import pytest

from tracker import Campaign, NeedsConsent, Refusal
from tracker.presentation.messages import (
    Mention,
    Message,
    any_of,
    carried,
    either,
    joined,
    message,
    plain,
)
from tracker.presentation.suggestions import Suggestion, suggest, tip

ADVICE = message("Add {pay_to WHO} for {}. {}", "{Anne}", tip("Or see", "ship list", all=True))
SPELT = "Add --pay-to WHO for {Anne}. Or see: tracker ship list --all"


def test_a_message_is_the_text_that_a_terminal_prints():
    assert ADVICE == SPELT
    assert json.dumps(ADVICE) == f'"{SPELT}"'
    assert either("Add {cards FILE}.", "Upload it.") == "Add --cards FILE."
    assert any_of(map(Mention, ("a", "b", "from_"))) == "--a, --b or --from"
    assert any_of([Mention("a")]) == "--a"


def test_its_parts_outlast_adding_joining_copying_and_pickling():
    for made in (
        "Warning: " + ADVICE + "!",
        joined("\n", ["First.", ADVICE]),
        copy.deepcopy(ADVICE),
        pickle.loads(pickle.dumps(ADVICE)),
    ):
        assert SPELT in made
        assert carried(made, Mention) == [Mention("pay_to", "WHO")]
        assert carried(made, Suggestion) == [suggest("ship list", all=True)]


def test_a_plain_result_suits_encoders_that_refuse_subclasses():
    result = {"notes": [ADVICE], "entry": 3, "command": Message(suggest("undo"))}
    stored = marshal.loads(marshal.dumps(plain(result)))
    assert stored == {"notes": [SPELT], "entry": 3, "command": "tracker undo"}


def test_programs_get_plain_strings_from_the_python_api(tmp_path):
    with Campaign.create(tmp_path / "campaign.db", "Plain") as campaign:
        for name in ("Zephyr", "Gull"):
            campaign.record("ship add", name=name, masts=2)
        warned = campaign.record("ship ram", ship="Zephyr", target="Gull", dice="4")
        begun = campaign.record("board start", attacker="Zephyr", defender="Gull")
        asked = [campaign.ask("agenda"), campaign.ask("status"), campaign.ask("show", entry=2)]
        with pytest.raises(NeedsConsent) as needed:
            campaign.correct([("void", 3)], "never there")
        with pytest.raises(Refusal) as refused:
            campaign.record("ship add", name="Tern")
    assert "--masts" in warned["notes"][0] and begun["next"][0]["command"].startswith("tracker ")
    errors = [(each.value.message, each.value.hint) for each in (needed, refused)]
    results = [warned, begun, asked, needed.value.preview, errors]
    assert marshal.loads(marshal.dumps(results)) == results
