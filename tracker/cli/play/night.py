"""The loop of a game night: ask for whatever is due, and otherwise wait for a command."""

import sys
from collections.abc import Sequence

from tracker.cli.completion import names_in
from tracker.cli.entering import GuidedTerminal, TakeBack, ask_until_done, tell
from tracker.cli.lines import commands_in
from tracker.cli.play.prompt import Prompt
from tracker.cli.running import Interruption, run
from tracker.engine.commands import Args
from tracker.errors import NotDue, TrackerError
from tracker.queries.views.status import status as show_status
from tracker.services.guide import TaskReport
from tracker.services.topics import TOPICS
from tracker.support.text import name_key

_STARTS = ("board start", "action start")  # after these, a night that was paused asks again
_OWN_WORDS = ("help", "?", "quit", "exit", "skip", "go", "tracker")
_HELP = (
    "Type any command without the word tracker; Tab completes, and --help lists them. "
    "Rounds, rolls and results are asked for as they fall due: type the dice, or Enter to have "
    "them rolled. At any question you can type a command instead, undo to step back, or skip to "
    "leave it until you type go. Ctrl-C or quit stops; nothing is lost."
)


class Night(GuidedTerminal):
    def __init__(self, file: str | None) -> None:
        super().__init__(file)
        self.own_file = file  # a single command may name another
        self.out.prefix = ""
        self.prompt = Prompt(lambda: names_in(self.path))
        self.paused = False
        self.left: set[str] = set()  # tasks that were put off
        self.since = 0  # the last entry from before tonight
        self.asking = False  # the guide is, as opposed to a command

    def read(self, prompt: str, choices: Sequence[str]) -> str:
        answer = self.prompt.read(prompt, choices).strip()
        if name_key(answer) in map(name_key, choices):
            return answer
        if "\n" in answer and not self.asking:  # pasted paragraphs, whatever their first word
            return answer
        if answer == "undo":
            raise TakeBack
        if (answer.split() or [""])[0] in (*TOPICS, *_OWN_WORDS, "--help"):
            raise Interruption(answer)
        return answer

    def play(self) -> None:
        status = self.campaign.ask("status", recent=12)
        self.since = status["entries"]
        status["next"] = []  # it is about to be asked for
        show_status(self.out, status)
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
            except NotDue as overtaken:  # by another window
                self.out.say(f"{overtaken.message} Your answer was not used.", "warning")
                line = ""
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
        self.asking = False
        for words in commands_in(line):
            if self._obey_words(words):
                break  # the lines after it may have counted on it
        return ""

    def _obey_words(self, words: list[str]) -> int:
        """Returns the command's exit status."""
        words = words[1:] if words[:1] == ["tracker"] else words
        if words in (["help"], ["?"]):
            self.out.say(_HELP)
        elif words == ["skip"]:
            self.paused = True
            self._withdraw_opened()
            self.out.say("Left for now. Type go to be asked again.", "quiet")
        elif words in (["go"], ["play"]):
            self.paused, self.left = False, set()
        elif words:
            return run([*words[1:], "--help"] if words[0] == "help" else words, self)
        return 0

    def put_to_table(self, command: str, args: Args) -> bool:
        opened = self.campaign.guide.open(command, args) if self.file == self.own_file else None
        if not opened:
            return False
        self._withdraw_opened(keep=opened.id)
        self.paused = False
        return True

    def entered(self, command: str) -> None:
        if command in _STARTS:
            self.paused = False

    def _withdraw_opened(self, keep: str = "") -> None:
        for task in self.campaign.guide.due():
            if not task.agenda and task.id != keep:
                self.campaign.guide.withdraw(task.id)

    def _next(self) -> str:
        """Deal with one thing that is due, or return the next line typed."""
        self.asking = True
        self.out.gap()
        tasks = [] if self.paused else self.campaign.guide.due()
        for task in tasks:
            if task.command and task.id not in self.left:
                if task.agenda:
                    self._ask(task)
                else:
                    self._ask_or_withdraw(task)
                return ""
        for offer in [] if self.paused else self.campaign.guide.offers(self.since):
            if offer.id not in self.left:
                self._ask(offer)
                return ""
        for task in tasks:
            if task.agenda and task.agenda.step == "turn":
                self.out.say(f"{task.agenda.what} Type turn for the next.", "quiet")
        self.close()
        sys.stdout.flush()
        return self.prompt.read("tracker> ").strip()

    def _ask(self, task: TaskReport) -> None:
        if task.heading:
            self.out.say(task.heading, "title")
        done = ask_until_done(self, self.campaign.guide.resume(task.id))
        if done.recorded:
            tell(self, done.command, done.recorded)
        else:
            self.left.add(task.id)

    def _ask_or_withdraw(self, task: TaskReport) -> None:
        """For a command that was put to the table, which has no entry yet to undo."""
        try:
            self._ask(task)
        except TakeBack:
            self.campaign.guide.withdraw(task.id)
            self.out.say(f"Took back: {task.command}", "quiet")
        except NotDue:
            raise
        except TrackerError as error:
            self.campaign.guide.withdraw(task.id)
            self.out.complain(error)
