"""Every command of the terminal: its examples, each of its flags, and the ways to mistype it."""

import shlex
import shutil
from pathlib import Path

from moves import CARDS
from release.calls import WRITTEN
from release.everywhere import WAYS, GameEverywhere, succeeded
from release.record import Game
from release.spelling import DECLARED

from tracker.cli.parsing import parse
from tracker.services.sample import sample_script

FILES = {
    "house.toml": "[healing]\nper_day = 3\n",
    "crew.csv": "Name;Ship;Rank;Purse\nLong Ben;;sailor;12\nMoll;;boatswain;\n",
    "fleets.txt": "Red, Spanish\nGannet + Oar, Nail Shot\n",
    "edits.txt": "insert 3 -- note forgotten\n",
}
LINES = """
import roster crew.csv --column Purse=skip --add-ranks --masts 2 --dry-run
import roster crew.csv
import fleets fleets.txt --cards cards.csv
cards search gannet --cards cards.csv
rules load house.toml
rules export --output written/house.toml
correct edits.txt --reason forgotten
note --file edits.txt
--campaign written/new.db init New --currency gold --articles equal --rules house.toml
demo --campaign written/demo.db
--campaign=campaign.db ship --json list
ship list --campaign campaign.db --fleet=Red
note -- -5 degrees
ship edit Gannet --hands +5
ship edit Gannet --hands -2
amend 3 --reason slip --dry-run -- tracker note slip
amend 3 --reason slip -- "note slip" --dry-run
amend 3 --reason slip -- status
ship
shpi list
ship lsit
--jsno status
--version
"""
# Commands that random play seldom gets accepted, in an order in which each is.
RARE = """
ship add Kite --masts 3 --hands 9 --crew Cook --equipment Oars
ship add Tern --masts 2
ship add Wasp --masts 2
character add Low --ship Kite --player Red
character add Vane --ship Kite
ship unequip Kite Oars
crew move Kite Cook --to Tern
hands move Kite 2 --to Tern
ship casualty Kite --masts 1
ship repair Kite
board start Kite Wasp
board call-off Kite
action start Kite --outcome draw
action end --reason dawn --ship Kite
character wound Low 3
character heal Low 1
ship capture Wasp --by Kite
prize join Wasp Tern
prize forfeit Wasp Vane --reason asleep
purse pay 90 --to Vane --reason savings
character capture Vane --by Tern
prisoner move Vane --to "the Admiralty"
ransom demand Vane 20
ransom pay Vane 5 --part
prisoner free Vane --how escaped
debt add Vane Low 30 --reason cards
debt pay DEBT 10
debt forgive DEBT
goods add indigo --to Kite --count 5
goods move indigo --count 2 --to Low
goods sell indigo 8 --from Low
"""
_NEVER_ENDS = ("serve",)
_ELSEWHERE = ("demo", "init", "backup", "fork", "recover", "chronicle", "export", "import log")


class Tour(GameEverywhere):
    def play(self, steps):
        shutil.copy(CARDS, "cards.csv")
        for name, text in FILES.items():
            Path(name).write_text(text, encoding="utf-8")
        for line in sample_script():
            if not line.startswith(("init", "#")) and line:
                self.type(*shlex.split(line))
        for declaration in DECLARED.values():
            if declaration.name not in _NEVER_ENDS:
                self.try_out(declaration)
        for way in WAYS:
            self.play_the_rare_ones(way)
        for line in LINES.strip().splitlines():
            self.type(*shlex.split(line))
        self.type("play", stdin="ship list\nnote by a script\nundo\n")
        Path("log.jsonl").write_text("\n".join(self.campaign.export_log()), encoding="utf-8")
        self.type("--json", "import", "log", "log.jsonl", "--campaign", WRITTEN / "again.db")
        Game.call(self, "import_log", "log.jsonl", f"{WRITTEN}/again.db")
        Game.call(self, "import_roster", "crew.csv", columns={"Purse": "skip"}, dry_run=True)
        Game.call(self, "import_fleets", "fleets.txt", "cards.csv", dry_run=True)
        self.close()

    def play_the_rare_ones(self, way):
        lines = RARE.strip().splitlines()
        for line in lines:
            debts = [debt["id"] for debt in self.campaign.ask("debt list")] or [""]
            typed = parse(shlex.split(line.replace("DEBT", str(debts[-1]))))
            args = {name: value for name, value in typed.args.items() if value}
            call = {"method": "record", "args": [typed.name], "with": args}
            assert self.make_by(way, call), self.calls[-1]
        self.type("undo", len(lines))

    def try_out(self, declaration):
        example = shlex.split(declaration.examples[0])
        head, inner = example, []
        if "--" in example:
            head, inner = example[: example.index("--")], example[example.index("--") :]
        self.type(*head, "--no-such-flag", *inner)
        for each in declaration.inputs:
            if not each.positional and each.label:
                self.type(*head, each.shown_as)  # with no value
        if declaration.name.startswith(_ELSEWHERE):  # the rest would leave files about
            return
        self.try_and_undo(*declaration.name.split())
        self.try_and_undo(*head, "one", "word", "too", "many", *inner)
        for typed in declaration.examples:
            if "--output" not in typed:
                self.try_and_undo(*shlex.split(typed))
        for each in declaration.inputs:
            if not each.positional and each.name != "output":
                value = [self.dice.choice(["-5", "no such", "2"])] if each.label else []
                self.try_and_undo(*head, each.shown_as, *value, *inner)

    def try_and_undo(self, *words):
        """So that each example meets the same campaign. Dice are always seeded."""
        takes = {each.name for each in DECLARED[_name_in(words)].inputs}
        if "seed" in takes and "--seed" not in words:
            words = (*words, "--seed", "1")
        before = self.calls[-1]["entries"]
        outcome = self.type(*words)
        if succeeded(outcome) and (added := self.calls[-1]["entries"] - before):
            self.type(*(["redo"] if words[0] == "undo" else ["undo", added]))


def _name_in(words):
    return " ".join(words[:2]) if " ".join(words[:2]) in DECLARED else words[0]
