import copy
import json
import marshal
import pickle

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
