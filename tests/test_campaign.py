import pytest

import tracker
from tracker import Campaign, FileProblem, NeedsConsent, Refusal
from tracker.services import recording


def test_what_the_package_offers():
    assert tracker.__all__ == ["Campaign", "FileProblem", "NeedsConsent", "Refusal", "TrackerError"]


def test_answers_are_what_json_prints(sample):
    with Campaign.open(sample.path) as campaign:
        assert campaign.ask("character show", character="anne") == sample.character("anne")
        assert campaign.ask("audit", at="session:2") == sample.json("audit --at session:2")
        assert campaign.ask("log") == sample.json("log")


def test_errors(flag):
    with pytest.raises(FileProblem, match="no campaign"):
        Campaign.open("nowhere.db")
    with Campaign.open(flag.path) as campaign:
        for wrong in (
            lambda: campaign.record("ship launch"),
            lambda: campaign.record("ship add", name="Tern", masts=1, sails=2),
            lambda: campaign.record("purse pay", amount=0.1, to="Anne", reason="a float"),
            lambda: campaign.ask("ship show"),
            lambda: campaign.correct([("amend", 8)], "half an edit"),
        ):
            with pytest.raises(Refusal):
                wrong()
        with pytest.raises(NeedsConsent) as needed:
            campaign.correct([("void", 10)], "a slip")
    assert (needed.value.preview["dropped"], flag.json("verify")["entries"]) == ([11, 12], 12)


def test_a_batch_is_all_or_nothing_and_survives_a_refusal_inside_it(gm):
    with Campaign.open(gm.path) as campaign:
        with pytest.raises(Refusal), campaign.batch():
            campaign.record("ship add", name="Lost", masts=1)
            campaign.record("ship add", name="Lost", masts=1)
        with campaign.batch():
            campaign.record("ship add", name="Kept", masts=1)
            with pytest.raises(Refusal):
                campaign.undo(5)
            campaign.record("ship add", name="Also", masts=1)
    assert [ship["name"] for ship in gm.json("ship list")] == ["Kept", "Also"]


def test_a_write_that_fails_halfway_in_a_batch_leaves_nothing_behind(gm, monkeypatch):
    def fail(*_):
        raise Refusal("after the entry and its records were written")

    with Campaign.open(gm.path) as campaign, campaign.batch():
        with monkeypatch.context() as patch, pytest.raises(Refusal):
            patch.setattr(recording, "what_next", fail)
            campaign.record("ship add", name="Tern", masts=1)
        assert campaign.record("ship add", name="Tern", masts=2)["entry"] == 2
    assert (gm.ship("Tern")["masts"], gm.json("verify")["ok"]) == (2, True)


@pytest.mark.parametrize(
    "consent",
    [
        {"recompte": True},
        {"recompute": "false"},
        {"cascade": "no"},
        {"dry_run": "no"},
        {"head": []},
    ],
)
def test_mistyped_consent_is_refused(captured, consent):
    captured.play("session start\nturn")
    with Campaign.open(captured.path) as campaign:
        for correction in (
            lambda: campaign.correct([("void", 14)], "a slip", **consent),
            lambda: campaign.undo_session(1, **consent),
            lambda: campaign.choose_loss("mast", **consent),
        ):
            with pytest.raises(Refusal, match=f"(?i){next(iter(consent))}"):
                correction()
    assert captured.json("verify")["entries"] == 14


def test_text_is_no_switch(gm):
    with Campaign.open(gm.path) as campaign:
        for wrong in (
            lambda: campaign.record("turn", dry_run="no"),
            lambda: campaign.ask("status", at=1, as_recorded="false"),
            lambda: campaign.ask("log", all="false"),
        ):
            with pytest.raises(Refusal, match="must be True or False"):
                wrong()
