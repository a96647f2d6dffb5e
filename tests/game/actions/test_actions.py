import pytest

from tests.helpers import livres


def due(gm):
    return {part["name"]: part["due"] for part in gm.json("action show")["party"]}


def meets(gm, outcome, total):
    """Heroic Anne comes unhurt to the event with this total."""
    gm("rules set action.attitude.heroic.injury=-9")
    gm(f"action start Rover --party Anne:heroic --outcome {outcome} --enemy Galleon")
    gm.play(f"action injury Anne --total 2\naction event Anne --total {total - 3}")


def test_a_roll_shows_its_sum_with_stand_ins_marked(company):
    company("action start Rover --party Anne:heroic:marines --outcome victory")
    assert "6+5, marines +2, heroic +3† = 16" in company("action injury Anne --dice 6,5")
    company("rules set action.attitude.heroic.event=3")
    assert "1+2, marines +2, heroic +3 = 8" in company("action event Anne --dice 1,2")


def test_the_default_party_is_the_players_characters_who_can_fight(company):
    company.play("""
        character add Cook --ship Rover
        character wound Gunn 10
        character edit Anne --duty helm
        action start Rover --cowardly Kidd
    """)
    party = company.json("action show")["party"]
    assert [(p["name"], p["attitude"], p["duty"], p["due"]) for p in party] == [
        ("Kidd", "cowardly", "none", "outcome"),
        ("Anne", "average", "helm", "outcome"),
    ]


@pytest.mark.parametrize("fate", ["die Anne", "capture Anne --by Spain", "wound Anne 30"])
def test_the_dead_the_captive_and_the_down_join_no_party(company, fate):
    company(f"character {fate}")
    company.refuses("action start Rover --party Anne", "Anne is")


def test_steps_come_in_order_and_the_refusal_says_what_to_type(company):
    company("action start Rover --party Anne")
    company.refuses("action injury Anne", "tracker action outcome")
    company("action outcome draw")
    company.refuses("action event Anne", "tracker action injury Anne")
    company.refuses("action injury Kidd", "no open action")
    company("action injury Anne --total 2")
    company.refuses("rest 1", "no rest")
    company.refuses("action resolve Anne won", "tracker action event Anne")


@pytest.mark.parametrize(
    ("ending", "outcome"),
    [
        ("ship capture Galleon --by Rover", "victory"),
        ("board call-off", "draw"),
        ("ship capture Rover --by Galleon", "defeat"),
    ],
)
def test_the_outcome_comes_from_the_boarding(company, ending, outcome):
    company.play("board start Rover Galleon\naction start Rover")
    company.refuses("action outcome victory", "comes from there")
    company(ending)
    assert company.json("action show")["outcome"] == outcome
    assert set(due(company).values()) == {"injury"}


@pytest.mark.parametrize("dice", ["11", "12"])
def test_a_bare_eleven_or_twelve_is_ambiguous(company, dice):
    company("action start Rover --outcome draw")
    company.refuses(f"action injury Anne --dice {dice}", "ambiguous", f"--total {dice}")
    company.refuses("action injury Anne --dice 1,1 --total 2", "not both")
    company.refuses("action injury Anne --total 11 --location-die 21", "d20")


def test_going_down_lapses_the_remaining_rolls(company):
    company("action start Rover --party Gunn:heroic:marines --party Anne --outcome defeat")
    company("action injury Gunn --dice 6,6 --damage-die 6 --location head")  # 19: 4 + 6
    assert (company.character("Gunn")["hp"], company.character("Gunn")["status"]) == (0, "down")
    assert due(company) == {"Gunn": None, "Anne": "injury"}


def test_a_capture_takes_effect_after_the_further_rolls(company):
    meets(company, "defeat", 15)
    company.play("action resolve Anne captured --ransom 50\naction injury Anne --total 2")
    assert company.character("Anne")["status"] == "active"
    company("action injury Anne --total 2")
    held = company.character("Anne")["captivities"]
    assert [(c["by"], c["ransom"], c["ended"]) for c in held] == [("Galleon", livres(50), None)]


def test_losing_when_surrounded_is_capture(company):
    meets(company, "defeat", 13)
    company("action resolve Anne lost --damage 3 --location chest")
    anne = company.character("Anne")
    assert (anne["status"], anne["hp"], anne["wounds"][0]["location"]) == ("captive", 27, "chest")


def test_an_officer_is_subdued_at_half_his_hit_points(company):
    meets(company, "victory", 13)
    company.refuses("action resolve Anne subdued --foe-hp 7/12", "down to 6")
    company("action resolve Anne subdued --foe 'Don Diego' --foe-hp 6/12 --ransom 300")
    diego = company.character("Diego")
    assert (diego["ship"], diego["status"]) == ("Galleon", "captive")
    company("ransom pay Diego")
    anne = company.character("Anne")
    assert (anne["prisoners_taken"], anne["purse"], anne["deeds"]) == (
        ["Don Diego"],
        livres(300),
        [],
    )


def test_a_foe_is_the_character_of_that_name_or_is_given_one(company):
    company("character add Diego --ship Galleon")
    for foe in ("--foe diego", ""):
        meets(company, "victory", 13)
        company(f"action resolve Anne subdued {foe}")
    assert company.character("Anne")["prisoners_taken"] == ["Diego", "Officer of Galleon"]
    assert len(company.json("character list")) == 5


def test_only_an_officer_can_be_subdued_and_the_feat_is_kept(company):
    meets(company, "victory", 11)
    company.refuses("action resolve Anne subdued", "Only an officer")
    company("action resolve Anne won --feat magazine")
    assert "Fired the enemy's magazine" in company("character show Anne")


def test_action_run_rolls_what_is_due_and_lists_the_results_wanted(company):
    company("rules set action.attitude.average.event=20 action.attitude.average.injury=-20")
    company("action start Rover --outcome draw")
    ran = company.json("action run")
    assert [event["type"] for event in ran["events"]] == ["injury_rolled"] * 3 + [
        "event_rolled"
    ] * 3
    assert ran["entries"] == [9, 10, 11, 12, 13, 14]
    assert "tracker action resolve Kidd won|lost|captured|subdued" in company("action run")
    company("action end --reason 'the table went home'")
    assert not company.json("action show")["open"]
