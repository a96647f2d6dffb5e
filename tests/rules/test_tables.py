"""Both edges of every table row, and every modifier, as the rules give them."""

import pytest

from tracker import Campaign

INJURIES = [
    (-9, 7, "none", 0),
    (8, 8, "powder-burns", 1),
    (9, 10, "minor-pistol-wound", 2),
    (11, 11, "minor-hand-axe-wound", 3),
    (12, 13, "minor-cutlass-wound", 4),
    (14, 14, "minor-swivel-gun-wound", 5),
    (15, 16, "serious-pistol-wound", 2 + 6),
    (17, 17, "serious-hand-axe-wound", 3 + 6),
    (18, 19, "serious-cutlass-wound", 4 + 6),
    (20, 21, "serious-swivel-gun-wound", 5 + 6),
    (22, 40, "serious-swivel-gun-wound", 5 + 6),
]
LOCATIONS = [
    (1, 2, "head"), (3, 7, "chest"), (8, 12, "flank"), (13, 14, "right-arm"), (15, 16, "left-arm"),
    (17, 18, "right-leg"), (19, 20, "left-leg"),
]  # fmt: skip
EVENTS = {
    "victory": [(-9, 8, "none"), (9, 9, "sailor"), (10, 10, "marine"), (11, 12, "heroic-action"),
                (13, 13, "officer"), (14, 17, "take-flag"), (18, 30, "take-flag")],
    "draw": [(-9, 9, "none"), (10, 11, "sailor"), (12, 13, "marine"), (14, 17, "officer"),
             (18, 30, "officer")],
    "defeat": [(-9, 7, "none"), (8, 10, "sailor"), (11, 12, "marine"), (13, 13, "surrounded"),
               (14, 14, "defend-position"), (15, 17, "regain-flag"), (18, 30, "regain-flag")],
}  # fmt: skip
MODIFIERS = {
    "rank": {"sailor": (0, 0), "boatswain": (0, 0), "quartermaster": (0, 0),
             "master-at-arms": (1, 0), "chief-gunner": (-1, 0), "first-officer": (-1, 0),
             "sailmaster": (-2, 0), "Ship's Pilot": (-3, 0), "first-mate": (-3, 0),
             "captain": (-3, -1), "squadron-commander": (-3, -2), "fleet-commander": (-4, -2),
             "admiral": (-5, -2)},
    "duty": {"none": (0, 0), "sail": (-1, -1), "gunnery": (1, 1), "helm": (-1, -3),
             "marines": (2, 2), "officers": (1, -1)},
    "attitude": {"cowardly": (-3, -3), "average": (0, 0), "heroic": (3, 3)},
    "outcome": {"victory": (0, 0), "draw": (1, 0), "defeat": (3, 0)},
}  # fmt: skip


def rolled(
    gm, rules=(), injury=None, rank="sailor", duty="none", attitude="average", outcome="victory"
):
    """Anne's part, and her wounds, after she throws 7 on both rolls."""
    with Campaign.open(gm.path) as campaign, campaign.batch():
        if rules:
            campaign.record("rules set", values=rules)
        campaign.record("ship add", name="Rover", masts=1)
        campaign.record("character add", name="Anne", ship="Rover", rank=rank, hp=99)
        campaign.record(
            "action start", ship="Rover", party=f"Anne:{attitude}:{duty}", outcome=outcome
        )
        campaign.record("action injury", character="Anne", total=7, damage_die=6, **injury or {})
        campaign.record("action event", character="Anne", dice=[3, 4])
    return gm.json("action show")["party"][0], gm.character("Anne")["wounds"]


@pytest.mark.parametrize(
    ("total", "kind", "damage"), [(t, *row[2:]) for row in INJURIES for t in set(row[:2])]
)
def test_injury_table(gm, total, kind, damage):
    part, wounds = rolled(gm, {"action.rank.sailor.injury": total - 7}, {"location_die": 1})
    injury = part["injuries"][0]
    assert (injury["total"], injury["kind"], injury["damage"]) == (total, kind, damage)
    place = "general" if total == 8 else "head"
    assert [(w["damage"], w["location"]) for w in wounds] == [(damage, place)] * bool(damage)


@pytest.mark.parametrize(("die", "place"), [(die, row[2]) for row in LOCATIONS for die in row[:2]])
def test_location_table(gm, die, place):
    assert rolled(gm, injury={"location_die": die}, duty="marines")[1][0]["location"] == place


@pytest.mark.parametrize(
    ("outcome", "total", "kind"),
    [
        (outcome, t, row[2])
        for outcome, rows in EVENTS.items()
        for row in rows
        for t in set(row[:2])
    ],
)
def test_event_tables(gm, outcome, total, kind):
    part, _ = rolled(gm, {"action.rank.sailor.event": total - 7}, outcome=outcome)
    assert (part["event"]["total"], part["event"]["kind"]) == (total, kind)
    assert part["due"] == (None if kind == "none" else "resolve")


@pytest.mark.parametrize(
    ("kind", "name", "expected"),
    [(k, *item) for k, named in MODIFIERS.items() for item in named.items()],
)
def test_modifiers(gm, kind, name, expected):
    part, _ = rolled(gm, **{kind: name})
    assert (part["injuries"][0]["modifier"], part["event"]["modifier"]) == expected
    assert (part["injuries"][0]["total"], part["event"]["total"]) == tuple(7 + m for m in expected)


@pytest.mark.parametrize(
    ("outcome", "total", "further", "deed"),
    [
        ("victory", 9, 0, False), ("victory", 10, 0, False), ("victory", 11, 1, True),
        ("victory", 13, 0, False), ("victory", 14, 2, True), ("defeat", 13, 0, False),
        ("defeat", 14, 1, True), ("defeat", 15, 2, True),
    ],
)  # fmt: skip
@pytest.mark.parametrize("result", ["won", "lost"])
def test_further_rolls_come_whatever_the_result_and_deeds_only_if_won(
    gm, outcome, total, further, deed, result
):
    rolled(gm, {"action.rank.sailor.event": total - 7}, outcome=outcome)
    gm(f"action resolve Anne {result}")
    for _ in range(further):
        gm("action injury Anne --total 2")
    assert not gm.json("action show")["open"]
    assert len(gm.character("Anne")["deeds"]) == (deed and result == "won")
