"""Writing the articles, and the terms that Morgan's articles of 1670 need."""

from pathlib import Path

import pytest

from tracker import Campaign, Refusal

MORGAN = """
[[articles.step]]
name = "the surgeon's chest"
amount = "200"
to = "Doc"
[[articles.step]]
name = "the carpenters' tools"
amount = "100"
to_rank = "Carpenter"
[articles.tariff]
right-leg = "600"
left-leg = "600"
eye = "100"
both-legs = "1500"
both-eyes = "1001"
"""


@pytest.fixture
def crew(empty):
    """Five characters with a share each. The next entry is 9."""
    empty.set_up("""
        init Morgan --currency gold --articles equal
        rules add rank carpenter
        ship add Oxford --masts 3
        character add Ada --ship Oxford --rank captain
        character add Ben --ship Oxford --rank carpenter
        character add Cy --ship Oxford --rank carpenter --heir Ada
        character add Doc --ship Oxford --heir Ben
        character add Eve --ship Oxford
    """)
    return empty


@pytest.fixture
def morgan(crew):
    Path("morgan.toml").write_text(MORGAN)
    crew("rules load morgan.toml")
    return crew


def purses(gm):
    return {name: gm.json(f"purse show {name}")["balance"] for name in ("Ada", "Ben", "Cy", "Doc")}


def test_a_step_pays_each_holder_of_a_rank(morgan):
    division = morgan.json("prize divide Oxford 1400")
    assert division["pot"] == 1400 - 200 - 2 * 100
    assert purses(morgan) == {"Ada": 200, "Ben": 300, "Cy": 300, "Doc": 400}
    assert "Ben has 100 gold for the carpenters' tools" in morgan.says("why 10 Ben")
    assert morgan.json("prize divide Oxford 1400 --exclude Ben --exclude Cy")["pot"] == 1200


def test_a_rank_is_paid_as_it_stood_on_the_muster_and_the_dead_through_their_heirs(morgan):
    morgan.play("""
        prize add Panama --by Oxford --amount 1400
        character edit Ben --rank sailor
        character die Cy
        character die Doc
    """)
    division = morgan.json("prize divide Oxford --prize Panama")
    assert division["notes"] == []
    assert purses(morgan) == {"Ada": 200 + 300, "Ben": 300 + 400, "Cy": 0, "Doc": 0}
    assert "heir of Doc, they take 200 gold for the surgeon's" in morgan.says("why 14 Ben")
    assert "to Doc's heir Ben" in morgan.says("prize show")


def test_a_step_to_the_dead_that_reaches_no_heir_is_warned_of(morgan):
    morgan.play("character edit Doc --heir none\ncharacter die Doc")
    assert "until an heir is named" in morgan.json("prize divide Oxford 1400")["notes"][0]
    assert purses(morgan)["Doc"] == 200


def test_both_replaces_the_two_single_payments_only_in_one_division(morgan):
    morgan.play("""
        character maim Ada right-leg
        character maim Ada left-leg
        character maim Ben eye
        character maim Ben eye
        character maim Cy right-leg
    """)
    first = morgan.json("prize divide Oxford 9000")
    assert first["wound_pay"] == {"Ada": 1500, "Ben": 1001, "Cy": 600}
    assert "(1,500 gold for both legs, lost at #10 and #11)" in morgan.says("why 15 Ada")
    morgan("character maim Cy left-leg")
    assert morgan.json("prize divide Oxford 9000")["wound_pay"] == {"Cy": 600}
    morgan("void 11 --reason 'it was a graze' --recompute")
    assert morgan.json("prize show 15")["wound_pay"]["Ada"] == 600


def test_exported_articles_load_again_as_they_were(morgan):
    before = morgan("articles show")
    morgan("rules export --output all.toml")
    morgan("articles set --preset eighths")
    morgan("rules load all.toml")
    assert morgan("articles show") == before


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ('take = "1/10"\nto_rank = "captain"', "needs an amount"),
        ('amount = 5\nto = "Ada"\nto_rank = "captain"', "both a to and a to_rank"),
        ('amount = 5\nto_rank = "captian"', "Did you mean captain?"),
    ],
)
def test_a_bad_rank_in_a_file_is_refused(crew, terms, cause):
    Path("bad.toml").write_text(f'[[articles.step]]\nname = "x"\n{terms}')
    crew.refuses("rules load bad.toml", cause)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "something to change"),
        ("--step tenth", "is not a step"),
        ("--step tenth=0.1", "a fraction or an amount"),
        ("--step tenth=3/2", "more than the whole"),
        ("--step 'pay=5 to each cook'", "no rank"),
        ("--shares captain=2 --shares Captain=3", "Two values"),
        ("--tariff eye=lots", "not an amount"),
        ("--classes 'all=1/2: rest'", "add up to 1/2"),
        ("--new-rank 'quarter master'", "already a rank"),
    ],
)
def test_bad_terms_are_refused(crew, words, cause):
    crew.refuses(f"articles set {words}", cause)


def test_the_entry_can_be_typed_again_as_it_was(empty):
    """In pieces of eight, 1/4 could be a fraction or an amount."""
    empty("init Main --currency pieces-of-eight")
    steps = [
        {"name": "a=b", "take": "1/4", "to": "the road to Panama"},
        {"name": "rum", "amount": "1/4", "to_rank": "ships-pilot"},
        {"name": "hurts", "wounds": True},
        {"name": "all", "take": "1"},
    ]
    with Campaign.open(empty.path) as campaign:
        campaign.record("articles set", preset="eighths", step=steps, tariff={"arm": "5/4"})
    before = empty.json("rules show")
    again = empty.json("show 2")["command"]
    empty("undo")
    empty(again.removeprefix("tracker "))
    assert empty.json("rules show") == before
    assert before["rules"]["articles.step"] == steps


def test_a_limb_is_never_priced_in_vain(crew):
    assert (
        "pays for no lost right arm" in crew.json("rules set articles.tariff.limb=500")["notes"][0]
    )
    crew.play("articles set --tariff limb=500 --tariff left-leg=400\ncharacter maim Ada left-arm")
    assert "500 gold for a right arm, a left arm or a right leg; 400" in crew.says("articles show")
    assert crew.json("prize divide Oxford 1000")["wound_pay"] == {"Ada": 500}


@pytest.mark.parametrize("command", ["rules set articles=equal", "articles set --preset equal"])
def test_a_preset_says_what_it_takes_away(morgan, command):
    assert "the surgeon's chest" in morgan.json(command)["notes"][0]
    assert morgan.json(command)["notes"] == []


def test_a_preset_asks_first_where_someone_can_answer(morgan):
    with Campaign.open(morgan.path) as campaign:
        task = campaign.guide.begin("rules set", {"values": ["articles=buccaneer"]})
        assert "takes away the steps" in task.questions[0].prompt
        with pytest.raises(Refusal, match="stay as they are"):
            campaign.guide.answer(task.id, "wipe", "")
        assert campaign.ask("head")["entry"] == 9
        campaign.guide.answer(task.id, "wipe", "y")
    assert morgan.json("rules show")["rules"]["articles.step"] == []


def test_past_divisions_are_tried_without_paying_a_maiming_twice(crew):
    crew.play("character maim Eve eye\nprize divide Oxford 1000\nprize divide Oxford 1000")
    crew.play("prize divide Oxford 50")
    trial = crew.json("articles try --tariff eye=100 --step 'fee=100 to the Crown' --past")
    gains = {each["name"]: (each["had"], each["would"]) for each in trial["past"]["gains"]}
    assert gains["Eve"] == (400, 100 + 160 + 180)
    assert gains["the Crown"] == (0, 200)
    assert [sum(column) for column in zip(*gains.values(), strict=True)] == [2000, 2000]
    assert [each["division"] for each in trial["past"]["refused"]] == [12]
    assert crew.json("status")["entries"] == 12


def test_the_audit_finds_articles_changed_for_one_division(crew):
    crew.play("""
        articles set --step "tools=100 to each captain"
        prize divide Oxford 1100
        articles set --step none
    """)
    said = crew.says("audit")
    assert "It counted in division 10" in said
    assert "Ada gained 80 gold" in said


def test_a_secret_is_not_written_into_the_articles(crew):
    crew("character add Spy --secret")
    crew.refuses("articles set --step 'fee=5 to spy'", "is a secret")
    rule = """rules set 'articles.step=[{name="fee", amount=5, to="spy"}]'"""
    assert 'Warning: "spy" is a secret' in crew.says(rule)
