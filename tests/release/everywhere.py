"""A random campaign whose calls go through Python, the terminal and the server in turn."""

from collections import Counter

from release.calls import WRITTEN, as_json
from release.record import Game
from release.spelling import as_line, as_request, command_of

SHEETS = ("ships", "careers", "awards", "ledger", "accounts", "debts", "goods", "standings")
PAGES = ("/", "/log", "/standings", "/audit", "/search?q=Anne", "/nowhere")
WAYS = ("python", "text", "json", "http")
_accepted = Counter()  # by command and way, over all the campaigns of one recording


def succeeded(outcome):
    return "error" not in outcome and outcome.get("status", 0) in (0, 200)


class GameEverywhere(Game):
    def call(self, method, /, *args, **keywords):
        """Each command goes the way that it has least often been accepted."""
        call = as_json({"method": method, "args": args, "with": keywords})
        name = command_of(call)[0]
        ways = self.dice.sample(WAYS, 4) if as_line(call) else ["python", "http"]
        self.make_by(min(ways, key=lambda each: _accepted[name, each]), call)

    def make_by(self, way, call):
        name, line = command_of(call)[0], as_line(call)
        if way == "text":
            self._ask_first_in_python(call)
            call |= line
        elif way == "json":
            call |= line | {"words": ["--json", *line["words"]]}
        elif way == "http":
            viewer = call["with"].get("seen_by")
            call |= as_request(call, viewer if viewer in ("table", "Red", "Blue") else "gm")
        accepted = succeeded(self.make(call))
        _accepted[name, way] += accepted
        return accepted

    def _ask_first_in_python(self, call):
        """Text is judged by the data that it shows, so that is recorded just before it."""
        if call["method"] in ("ask", "verify"):
            self.make(dict(call))
        elif call["method"] not in ("undo", "redo", "rebuild"):
            self.make(call | {"with": call["with"] | {"dry_run": True}})
        else:
            return
        call["shows_last"] = True

    def type(self, *words, stdin=""):
        call = {"method": "type", "args": [], "with": {}, "words": list(map(str, words))}
        return self.make(call | {"stdin": stdin})

    def send(self, seat, path, **request):
        request = {"seat": seat, "path": path, **request}
        return self.make({"method": "send", "args": [], "with": {}, "request": request})

    def questions(self):
        pick, ask = self.dice.choice, self.campaign.ask
        who = pick(ask("names")["character"] or ["nobody"])
        division = pick([each["entry"] for each in ask("prize list")] or [1])
        return [
            *super().questions(),
            *((query, {}) for query in ("account list", "goods list", "players", "head")),
            ("debt list", pick([{}, {"all": True}, {"who": who}])),
            ("prize pending", pick([{}, {"all": True}])),
            ("standings", pick([{}, {"session": 1}])),
            ("ship list", {"fleet": "Blue"}),
            ("wounds", {"character": who}),
            ("why", {"entry": division, "who": who}),
        ]

    def ask(self, query, args):
        viewer = self.dice.choice([None, None, None, "table", "Red", "Blue"])
        super().ask(query, args | {"seen_by": viewer} if viewer else args)

    def write(self):
        chance, seed = self.dice.random(), self.dice.getrandbits(32)
        if chance < 0.02:
            self.type(*self.dice.choice([[], ["--json"]]), *self._a_run(), "--seed", seed)
        elif chance < 0.04:
            self.send("gm", "/api/" + "/".join(self._a_run()), body={"seed": seed})
        elif chance < 0.12:
            self.answer_what_is_due()
        else:
            super().write()

    def _a_run(self):
        return self.dice.choice(["board", "action"]), "run"

    def answer_what_is_due(self):
        """With typed dice, from a seat that may not be the right one."""
        seat = self.dice.choice(["gm", "gm", "Red", "Blue", "table"])
        for task in self.send(seat, "/api/due").get("answer", ())[:1]:
            for question in task["questions"][:1]:
                if thrown := question["dice"]:
                    faces = (self.dice.randint(1, thrown["sides"]) for _ in range(thrown["number"]))
                    text = " ".join(map(str, faces))
                else:
                    text = self.dice.choice(question["choices"] or ["1"])
                body = {"task": task["task"], "key": question["key"], "stamp": question["stamp"]}
                self.send(seat, "/api/answer", body=body | {"text": text})

    def export(self):
        for sheet in SHEETS:
            self.type("export", sheet, *self.dice.choice([[], ["--seen-by", "table"]]))
            self.type("--json", "export", sheet)
        self.type("export", "workbook", "--output", WRITTEN / "books.xlsx")
        self.type("export", "log", "--output", WRITTEN / "log.jsonl")
        self.type("chronicle", WRITTEN / "chronicle.html")
        self.type("--json", "backup", WRITTEN / "backup.db")
        self.type("--json", "fork", WRITTEN / "fork.db", "--at", 9)
        self.type("--json", "recover", WRITTEN / "recovered.db")
        self.send("gm", "/api/backup", download="backup.db")
        self.send("gm", "/api/export/log", download="log.jsonl")
        for seat, home in (("gm", "/gm"), ("table", "/table"), ("Red", "/player/red")):
            for page in PAGES:
                self.send(seat, home + page)
        for method, args, keywords in (
            ("export_workbook", [], {"seen_by": "table"}),
            ("backup", [f"{WRITTEN}/backup.db"], {}),
            ("fork", [f"{WRITTEN}/fork.db"], {"at": 9}),
            ("recover", ["campaign.db", f"{WRITTEN}/recovered.db"], {}),
        ):
            Game.call(self, method, *args, **keywords)
        self.call("rebuild")

    def close(self):
        self.export()
        super().close()
