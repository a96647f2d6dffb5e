"""Usage: RELEASED_PYTHON record.py FOLDER STEPS SEED...

Play a random campaign for each seed on an installed release, and keep every call, its outcome and
the campaign file in FOLDER. `python -m tests.release.compare FOLDER` makes the same calls here.
The seed `tour` goes through every command's examples and flags instead.
"""

import json
import lzma
import os
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

# Only tests/ goes on the path. With the project's folder there, `tracker` would be this tree.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from moves import NEWER, any_edit, any_move, arrival
from release.calls import CAMPAIGN, FrontEnds, as_json, clock

from tracker import Campaign

CONSENTS = [{}, {"dry_run": True}, {"recompute": True}, *[{"recompute": True, "cascade": True}] * 5]
PLAIN_QUERIES = [
    *("status", "agenda", "names", "session list", "rules show", "rules export", "ship list"),
    *("board list", "action list", "character list", "prisoner list", "deed list", "audit"),
    *("prize list", "ledger", "log", "replay", "chronicle", "board show", "action show"),
    *("prize show", "session show"),
]
OPENING = [
    ("ship add", {"name": "Rover", "masts": 2, "faction": "Pirate", "hands": 12, "crew": ["Oar"]}),
    ("ship add", {"name": "Galleon", "masts": 3, "faction": "Spanish", "crew": ["Oar"]}),
    ("character add", {"name": "Kidd", "ship": "Rover", "player": "Red", "rank": "captain"}),
    ("character add", {"name": "Anne", "ship": "Rover", "player": "Blue", "hp": 30}),
    ("character add", {"name": "Diego", "ship": "Galleon"}),
    ("session start", {"title": "First night"}),
]


class Game:
    """Played through the Python API, which is all that is recorded of release 31dd1d3."""

    def __init__(self, front_ends, seed):
        self.front_ends, self.dice, self.calls = front_ends, Random(seed), []

    @property
    def campaign(self):
        return self.front_ends.campaign

    def call(self, method, /, *args, **keywords):
        self.make(as_json({"method": method, "args": args, "with": keywords}))

    def make(self, call):
        spelt = json.dumps(call).replace('"./', '"')
        files = [p for p in Path().iterdir() if f'"{p}"' in spelt and p != CAMPAIGN]
        if files:
            call["files"] = {path.name: path.read_text(encoding="utf-8") for path in files}
        try:
            call["outcome"] = self.front_ends.outcome_of(call)
        except KeyError as error:  # 31dd1d3 crashes on amending a character into a crew piece
            print(f"Left out, since the release raised {error!r}: {spelt}")
            return None
        call["entries"] = len(list(self.campaign.export_log())) - 1
        self.calls.append(call)
        return call["outcome"]

    def write(self):
        dice, campaign, here = self.dice, self.campaign, Path()
        chance, consent = dice.random(), dice.choice(CONSENTS)
        if chance < 0.72:
            command, args = any_move(dice, campaign, here)
            dry_run = dice.random() < 0.03
            self.call("record", command, **args, seed=dice.getrandbits(32), dry_run=dry_run)
        elif chance < 0.73:
            Path("house.toml").write_text("[healing]\nper_day = 3\n", encoding="utf-8")
            self.call("record", "rules load", file="house.toml")
        elif chance < 0.90:
            edits = [any_edit(dice, campaign, here) for _ in range(dice.choice([1, 1, 1, 2]))]
            self.call("correct", edits, "a slip", **consent)
        elif chance < 0.91:
            command, args = arrival(dice, here, [], ["Anne"])
            self.call("correct", [("amend", dice.randint(2, 6), command, args)], "who", **consent)
        elif chance < 0.92:
            self.call("undo_session", dice.randint(1, 4), **consent)
        elif chance < 0.94:
            self.call("choose_loss", dice.choice(["mast", "Oar", "Kidd"]), **consent)
        else:
            self.call("undo", dice.randint(1, 3))
            if dice.random() < 0.7:
                self.call("redo", dice.randint(1, 2))

    def questions(self):
        """Every query, with arguments drawn from the campaign."""
        pick, ask = self.dice.choice, self.campaign.ask
        names, entries = ask("names"), ask("log", all=True)
        ship, other = (pick(names["ship"] or ["nobody"]) for _ in range(2))
        who, entry = pick(names["character"] or ["nobody"]), pick(entries)["entry"]
        kinds = [event["type"] for each in entries for event in each["events"]]

        def holding(kind):
            found = [e["entry"] for e in entries for event in e["events"] if event["type"] == kind]
            return pick(found or [entry])

        return [
            *((query, {}) for query in PLAIN_QUERIES),
            ("ship show", {"ship": ship}),
            ("character show", {"character": who, "recent": pick([None, 2])}),
            ("purse show", {"who": pick([ship, who]), "recent": pick([None, 2])}),
            ("audit", {"character": who}),
            ("deed list", {"pending": True}),
            ("board show", {"boarding": holding("boarding_started")}),
            ("action show", {"action": holding("action_started")}),
            ("prize show", {"division": holding("prize_divided")}),
            ("session show", {"number": pick([1, 2, 3])}),
            ("replay", {"session": pick([1, 2, 3])}),
            *(("show", {"entry": pick(entries)["entry"]}) for _ in range(4)),
            *(("why", {"entry": pick(entries)["entry"]}) for _ in range(4)),
            ("diff", {"first": entry, "second": pick([None, pick(entries)["entry"]])}),
            ("log", {"all": True, "limit": pick([None, 5])}),
            ("log", pick([{"ship": ship}, {"character": who}, {"session": pick([1, 2])}])),
            ("log", pick([{"type": pick(kinds)}, {"type": "ransom"}, {"search": who}])),
            ("odds board", {"attacker": ship, "defender": other}),
            ("odds action", {"character": who, "outcome": pick(["victory", "defeat"])}),
        ]

    def ask(self, query, args):
        past = self.dice.choice([self.dice.randint(1, self.calls[-1]["entries"]), "session:1"])
        when = self.dice.choice([{}, {}, {"at": past}, {"at": past, "as_recorded": True}])
        self.call("ask", query, **args, **when)

    def play(self, steps):
        for command, args in OPENING:
            self.call("record", command, **args)
        for _ in range(steps):
            self.write()
            self.ask(*self.dice.choice(self.questions()))
        self.close()

    def close(self):
        """The questions that the stored file is asked too."""
        for query, args in self.questions():
            self.call("ask", query, **args)
        self.call("verify")


def _kind_of_game(seed):
    if not NEWER:
        return Game
    from release.everywhere import GameEverywhere
    from release.tour import Tour

    return Tour if seed == "tour" else GameEverywhere


def record(folder, steps, seed):
    founding = {"name": "Test", "date": "1668-04-12"}
    founding["currency"] = Random(seed).choice([None, "pounds", "gold"])
    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        Campaign.create(CAMPAIGN, **founding, clock=clock).close()
        with closing(FrontEnds()) as front_ends:
            game = _kind_of_game(seed)(front_ends, seed)
            game.play(steps)
            log = list(game.campaign.export_log())
        played = {"founding": founding, "calls": game.calls, "log": log}
        (folder / f"{seed}.json.xz").write_bytes(lzma.compress(json.dumps(played).encode()))
        (folder / f"{seed}.db.xz").write_bytes(lzma.compress(CAMPAIGN.read_bytes()))
        os.chdir(folder)


if __name__ == "__main__":
    target = Path(sys.argv[1]).resolve()
    for word in sys.argv[3:]:
        record(target, int(sys.argv[2]), int(word) if word.isdigit() else word)
