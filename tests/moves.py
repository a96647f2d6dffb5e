"""Random commands of every kind, most of them legal in the books as they stand."""

SHIPS = ["Rover", "Galleon", "Wasp", "Tern", "Ægir", "Kite"]
PEOPLE = ["Kidd", "Anne", "Gunn", "Diego", "Émile", "Mary", "Teach"]
ABILITIES = [
    "extra-die",
    "extra-die-per-crew",
    "extra-die-vs:Spanish",
    "no-enemy-bonus",
    "kill-all-crew",
]
RULES = [
    "boarding.leftover_dice=win",
    "boarding.one_roll_per_turn=true",
    "boarding.one_roll_per_turn=false",
    "boarding.lock_ships=true",
    "action.attitude.heroic.event=5",
    "healing.per_day=2",
    "healing.order=newest",
    "character.down_at=-3",
    "articles=equal",
    "action.rank.cook.injury=1",
]


def due_move(dice, task):
    step, who = task["step"], {"character": task.get("character")}
    if step == "round":
        return "board roll", {
            "ship": task["ship"],
            "lose": dice.choice([None, None, "mast", "Oar", "Kidd"]),
        }
    if step == "outcome":
        return "action outcome", {
            "ship": task["ship"],
            "outcome": dice.choice(["victory", "draw", "defeat"]),
        }
    if step == "resolve":
        result = dice.choice(["won", task["results"][-1], *task["results"]])
        extras = {"damage": dice.choice([None, 2]), "foe": dice.choice([None, None, "Diego"])}
        return "action resolve", {**who, "result": result, **extras}
    if step == "award":
        kind, size = dice.choice(
            [("share", {}), ("share", {"shares": "1/2"}), ("bonus", {"amount": 30})]
        )
        return f"award {kind}", {**who, "deed": task["deed"], **size}
    return ("turn", {}) if step == "turn" else (f"action {step}", who)


def any_move(dice, campaign, at=None):
    status, names = campaign.ask("status", at=at), campaign.ask("names", at=at)
    if status["next"] and dice.random() < 0.6:
        return due_move(dice, dice.choice(status["next"]))
    pick = dice.choice
    ship, other = (pick(names["ship"] or SHIPS) for _ in range(2))
    who, someone = (pick(names["character"] or PEOPLE) for _ in range(2))
    prisoner = {"character": pick([p["name"] for p in status["prisoners"]] or [who])}
    awards = [award["id"] for award in campaign.ask("audit", at=at)["awards"]]
    person, amount = {"character": who}, pick([1, 7, 40, 333])
    outcome = pick([None, "victory", "victory", "defeat"])
    fight = [
        ("board start", {"attacker": ship, "defender": other}),
        ("action start", {"ship": ship, "heroic": [who], "outcome": outcome}),
        ("prize divide", {"ship": ship, "amount": amount * 10, "leave_pending": True}),
    ]
    return pick(
        [
            *fight * 4,
            ("session start", {}),
            ("session end", {}),
            ("note", {"text": "[/b] a note"}),
            ("turn", {}),
            ("rest", {"days": pick([1, 3, 20])}),
            ("rules set", {"values": [pick(RULES)]}),
            *[
                (
                    "ship add",
                    {"name": pick(SHIPS), "masts": pick([1, 2, 3]), "crew": ["Oar"], "hands": 3},
                )
            ]
            * 2,
            (
                "ship edit",
                {"ship": ship, "ability": [pick(ABILITIES)], "masts": pick([None, 0, 3])},
            ),
            ("ship edit", {"ship": ship, "name": pick(SHIPS), "faction": "Spanish"}),
            ("ship ram", {"ship": ship, "target": other, "masts": pick([0, 1])}),
            ("ship shoot", {"ship": ship, "target": other, "hits": pick([0, 1, 2])}),
            (
                "ship casualty",
                {
                    "ship": ship,
                    **pick([{"masts": 1}, {"crew": ["Oar"]}, {"hands": 1}, {"crew": [who]}]),
                },
            ),
            ("ship move", {"ship": ship}),
            ("ship repair", {"ship": ship}),
            ("ship capture", {"ship": ship, "by": other}),
            ("ship sink", {"ship": ship}),
            ("crew add", {"ship": ship, "name": "Oar", "ability": pick([[], [pick(ABILITIES)]])}),
            ("crew move", {"ship": ship, "name": "Oar", "to": other}),
            ("board call-off", {"ship": ship}),
            ("action end", {"reason": "dawn", "ship": ship}),
            *[
                (
                    "character add",
                    {"name": pick(PEOPLE), "ship": ship, "player": pick([None, "Red"]), "hp": 25},
                )
            ]
            * 2,
            ("character edit", {**person, "ship": ship}),
            (
                "character edit",
                {
                    **person,
                    **pick(
                        [
                            {"rank": "captain"},
                            {"rank": "cook"},
                            {"name": pick(PEOPLE)},
                            {"duty": "marines"},
                        ]
                    ),
                },
            ),
            ("character wound", {**person, "points": pick([1, 4, 30])}),
            ("character heal", {**person, "points": pick([None, 2])}),
            ("character die", person),
            (
                "character capture",
                {**person, "by": pick([ship, someone, "the Crown"]), "ransom": amount},
            ),
            ("prisoner free", {**prisoner, "how": "escaped"}),
            ("ransom demand", {**prisoner, "amount": amount}),
            ("ransom pay", {**prisoner, "amount": pick([None, 1])}),
            ("award share", {**person, "reason": "a whim"}),
            ("award bonus", {**person, "amount": amount, "reason": "a whim"}),
            ("award revoke", {"award": pick(awards or [1]), "reason": "a grudge"}),
            (
                "prize divide",
                {
                    "ship": ship,
                    "amount": 50,
                    "from_": other,
                    "cut": ["Crown=1/10"],
                    "wound_pay": [f"{who}=2"],
                },
            ),
            ("purse pay", {"amount": amount, "to": pick([ship, who]), "reason": "found"}),
            (
                "purse pay",
                {"amount": amount, "from_": who, "to": pick([None, ship]), "reason": "spent"},
            ),
        ]
    )
