"""Bad articles and bad dealings in prizes are refused with their cause, and nothing is written."""

from pathlib import Path

import pytest

REST = 'crew = { part = "1/2", rest = true }'


def classes(*rows):
    return "\n".join(["[articles.class]", *rows, REST])


def step(*rows):
    return "\n".join(["[[articles.step]]", *rows, ""])


@pytest.mark.parametrize(
    ("articles", "cause"),
    [
        (classes('aft = { part = "1/4", ranks = ["captain"] }'), "add up to 3/4, not 1"),
        (
            classes(
                'aft = { part = "1/4", ranks = ["captain"] }',
                'mid = { part = "1/4", ranks = ["captain"] }',
            ),
            "in two classes",
        ),
        (
            classes(
                'aft = { part = "1/4", ranks = ["captain"], else = "mid" }',
                'mid = { part = "1/4", ranks = ["boatswain"], else = "aft" }',
            ),
            "aft -> mid -> aft",
        ),
        (classes('aft = { part = "1/2", ranks = ["captain"], else = "fore" }'), "fore"),
        (classes('aft = { part = "1/2", ranks = ["wizard"] }'), "wizard"),
        (classes('aft = { part = "1/2", rest = true }'), "Exactly one class"),
        (step('name = "tax"', 'take = "3/2"'), "tax"),
        (step('name = "tax"', 'take = "1/2"', 'amount = "3"'), "just one of"),
        (step('name = "tax"', 'amount = "a lot"'), "tax"),
        (step('take = "1/2"'), "has no name"),
        (step('name = "tax"', 'amount = "3"') * 2, "Two steps"),
        ('[articles.tariff]\neye = "-5"', "articles.tariff.eye"),
    ],
)
def test_articles_that_cannot_work(gm, articles, cause):
    Path("articles.toml").write_text(articles)
    gm.refuses("rules load articles.toml", cause)


def test_a_step_larger_than_what_is_left_can_be_skipped(rosa):
    Path("articles.toml").write_text(step('name = "the surgeon"', 'amount = "995"'))
    rosa("rules load articles.toml")
    divide = "prize divide Wolf --prize Rosa --charges 10"
    rosa.refuses(divide, '"the surgeon" takes 995 gold, but only 990 gold are left', "--skip")
    assert rosa.json(f"{divide} --skip 'the surgeon'")["pot"] == 990


def test_a_chain_of_heirs_that_loops(rosa):
    rosa("character edit Eve --heir Ada")
    rosa.refuses("character edit Ada --heir Cy", "Ada -> Cy -> Eve -> Ada")
    rosa.refuses("character edit Ben --heir Ben", "Ben -> Ben")


@pytest.mark.parametrize(
    "line",
    [
        "ship sell Rosa 5",
        "ship repair Rosa",
        "ship edit Rosa --hands 3",
        "ship sink Rosa",
        "ship capture Rosa --by Cub",
        "ship capture Cub --by Rosa",
        "ship shoot Wolf Rosa",
        "board start Wolf Rosa",
        "action start Rosa --party Ada",
        "crew add Rosa Cook",
        "character edit Ada --ship Rosa",
        "character edit Ada --heir Rosa",
        "account add owners --ship Rosa --shares 1",
        "purse pay 3 --to Rosa --reason gift",
        "prize add Tortuga --by Rosa",
        "prize divide Rosa 10",
    ],
)
def test_a_sold_ship_is_not_used_again(rosa, line):
    rosa.refuses(line, "Rosa has been sold")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("prize divide Wolf 1001 --prize Rosa", "Only 1,000 gold from Rosa are waiting"),
        ("prize divide Cub --prize Rosa", "taken by Wolf"),
        ("prize divide Wolf --prize Cub", "has not been captured"),
        ("prize divide Wolf --prize 12", "took no prize"),
        ("prize join Rosa Cub", "already on the muster"),
        ("prize forfeit Rosa Fay --reason late", "not on the muster"),
        ("ship sell Cub 10", "--pay-to"),
        ("ship sell Wolf 10 --pay-to Ada", "still wait"),
    ],
)
def test_dealings_that_do_not_fit_the_prize(rosa, line, cause):
    rosa.refuses(line, cause)


def test_proceeds_are_divided_once(rosa):
    rosa("prize divide Wolf --prize Rosa")
    rosa.refuses("prize divide Wolf --prize Rosa", "no proceeds waiting")


def test_proceeds_that_were_spent_meanwhile(rosa):
    rosa("purse pay 400 --from Wolf --reason rum")
    less = "prize divide Wolf 600 --prize 11"
    rosa.refuses("prize divide Wolf --prize Rosa", "holds 600 gold", less, "prize close 11")
    assert rosa.json(less)["hands"]["each"] == 60
