"""The loop of a game night: ask for whatever is due, and otherwise wait for a command."""

import sys
from collections.abc import Sequence

import typer

from tracker.cli.app import WORDS
from tracker.cli.calls import Args, Call
from tracker.cli.entering import TakeBack, fill_in, tell
from tracker.cli.forms import attitudes, form_for, pick
from tracker.cli.lines import split
from tracker.cli.options import names_in
from tracker.cli.output import Json
from tracker.cli.parsing import parse
from tracker.cli.play.prompt import Prompt
from tracker.cli.render import voyage
from tracker.cli.running import Interruption, run
from tracker.cli.terminal import Terminal
from tracker.engine.commands import Args
from tracker.errors import TrackerError
from tracker.text import name_key

_PARTY = "party"  # the draft of an action whose attitudes are being asked for
_OWN_WORDS = ("help", "?", "quit", "exit", "skip", "go", "tracker")
_HELP = (
    "Type any command without the word tracker; Tab completes, and --help lists them. "
    "Rounds, rolls and results are asked for as they fall due: type the dice, or Enter to have "
    "them rolled. At any question you can type a command instead, undo to step back, or skip to "
    "leave it until you type go. Ctrl-C or quit stops; nothing is lost."
)


def _identity(task: Json) -> str:
    keys = ("step", "boarding", "round", "action", "character", "rolls", "deed")
    return " ".join(str(task[key]) for key in keys if key in task)


class Night(Terminal):
    guided = True

    def __init__(self, file: str | None) -> None:
        super().__init__(file)
        self.out.prefix = ""
        self.prompt = Prompt(lambda: names_in(self.path))
        self.paused = False
        self.left: set[str] = set()  # deeds whose awards were put off
        self.asking = False  # the guide is, as opposed to a command

    def read(self, prompt: str, choices: Sequence[str]) -> str:
        answer = self.prompt.read(prompt, choices).strip()
        if name_key(answer) in map(name_key, choices):
            return answer
        if answer == "undo":
            raise TakeBack
        if (answer.split() or [""])[0] in (*WORDS, *_OWN_WORDS, "--help"):
            raise Interruption(answer)
        return answer

    def play(self) -> None:
        status = self.campaign.ask("status", recent=12)
        voyage.status(self.out, status | {"next": []})
        self.out.gap()
        self.out.say("Type a command, or help. Ctrl-C stops, and loses nothing.", "quiet")
        line: str | None = ""
        while line not in ("quit", "exit"):
            try:
                line = self._obey(line) if line else self._next()
            except Interruption as typed:
                line = str(typed)
            except TakeBack:
                line = "undo" if self.asking else ""  # else it takes back the half-typed command
            except TrackerError as error:
                self.out.complain(error)
                line, self.paused = "", True
            except (KeyboardInterrupt, EOFError):
                break
            finally:
                self.out.settle()
                self.close()
        self.out.say("All is saved. To go on from here: tracker play")

    def _obey(self, line: str) -> str:
        self.asking, words = False, split(line)
        words = words[1:] if words[:1] == ["tracker"] else words
        if words in (["help"], ["?"]):
            self.out.say(_HELP)
        elif words == ["skip"]:
            self.paused = True
            self.campaign._draft(_PARTY, {})
            self.out.say("Left for now. Type go to be asked again.", "quiet")
        elif words in (["go"], ["play"]):
            self.paused, self.left = False, set()
        elif args := self._party_to_ask(words):
            self.campaign._draft(_PARTY, {"args": args})
            self.paused = False
        elif words:
            starts = words[:2] in (["board", "start"], ["action", "start"])
            if not run([*words[1:], "--help"] if words[0] == "help" else words, self) and starts:
                self.paused = False
        return ""

    def _party_to_ask(self, words: list[str]) -> Args | None:
        """The arguments of an `action start` that gives no attitudes."""
        if words[:2] != ["action", "start"] or {"-h", "--help"} & set(words):
            return None
        try:
            call = parse(words)
        except typer.TyperException:  # running it will say what is wrong
            return None
        if isinstance(call, int) or call.json or call.campaign:
            return None
        given = any(call.args[key] for key in ("heroic", "cowardly", "party"))
        return None if given else call.args

    def _next(self) -> str:
        """Deal with one thing that is due, or return the next line typed."""
        self.asking = True
        self.out.gap()
        if not self.paused:
            if draft := self.campaign._draft(_PARTY):
                return self._take_attitudes(draft["args"])
            tasks = self.campaign.ask("agenda", recent=20)
            for task in tasks:
                if task["step"] != "turn" and _identity(task) not in self.left:
                    return self._guide(task)
            for task in tasks:
                if task["step"] == "turn":
                    self.out.say(f"{task['what']} Type turn for the next.", "quiet")
        self.close()
        sys.stdout.flush()
        return self.prompt.read("tracker> ").strip()

    def _take_attitudes(self, args: Args) -> str:
        campaign = self.campaign
        try:
            started = campaign.record("action start", dry_run=True, **args)
            aboard = campaign.ask("ship show", ship=args["ship"], recent=0)["company"]
            party = {member["person"].partition(":")[2] for member in started["events"][0]["party"]}
            names = [one["name"] for one in aboard if str(one["id"]) in party]
            tell(self, "action start", fill_in(self, attitudes(args, names)._replace(draft=_PARTY)))
        except TakeBack:
            campaign._draft(_PARTY, {})
            self.out.say("Took back: action start", "quiet")
        except TrackerError as error:
            campaign._draft(_PARTY, {})
            self.out.complain(error)
        return ""

    def _guide(self, task: Json) -> str:
        if task["step"] == "award":
            return self._offer_award(task)
        if task["step"] in ("round", "resolve"):
            self.out.say(task["what"], "title")
        form = form_for(task)._replace(draft=_identity(task))
        tell(self, form.command, fill_in(self, form))
        return ""

    def _offer_award(self, task: Json) -> str:
        self.out.say(task["what"], "title")
        answer = self.ask("Type share, or the amount of a bonus", enter="decides later")
        kind, _, rest = answer.partition(" ")
        kind, args = (
            pick(kind, ("share", "bonus")),
            {"character": task["character"], "deed": task["deed"]},
        )
        if not answer:
            self.left.add(_identity(task))
            return ""
        if kind == "share":
            command, args = "award share", args | {"shares": rest or None}
        else:
            amount = (rest or self.ask("How much")) if kind == "bonus" else answer
            command, args = "award bonus", args | {"amount": amount}
        try:
            tell(self, command, self.campaign.record(command, **args))
        except TrackerError as error:
            self.out.complain(error)
        return ""
