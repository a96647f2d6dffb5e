"""The campaign itself: its founding, game sessions, notes, turns and house rules."""

from collections.abc import Mapping
from typing import Annotated

from msgspec.structs import replace

from tracker.domain.binder import Binder
from tracker.domain.command import Args, Command, Voice, required, several
from tracker.domain.kinds import Date, NewName, one_of, text
from tracker.domain.records import BOOK, RULES, SICKBAY, Book, Session, Sickbay
from tracker.domain.scene import Event, Scene
from tracker.errors import Refusal
from tracker.history.state import State
from tracker.rules import house_rules
from tracker.rules.coins import CURRENCIES
from tracker.rules.rule_files import article_shares, default_rules, parse_rules
from tracker.rules.rulebook import Rulebook, Values
from tracker.text import MAX_NOTE, clean, shown, slug


class CampaignFounded(Event, frozen=True, tag="campaign_founded.v1"):
    name: str
    currency: str
    date: str | None
    rules: Values
    stand_ins: tuple[str, ...]

    def evolve(self, state: State) -> None:
        state[BOOK] = Book(self.name, self.currency, self.date)
        state[RULES] = Rulebook(self.rules, self.stand_ins)
        state[SICKBAY] = Sickbay()


class RulesChanged(Event, frozen=True, tag="rules_changed.v1"):
    values: Values
    stand_ins: tuple[str, ...] = ()

    def evolve(self, state: State) -> None:
        state[RULES] = house_rules.changed(state[RULES], self.values, self.stand_ins)


class SessionStarted(Event, frozen=True, tag="session_started.v1"):
    """It also closes a session that was left open."""

    number: int
    title: str | None = None
    date: str | None = None

    def evolve(self, state: State) -> None:
        book: Book = state[BOOK]
        if book.session:
            left_open = f"session:{book.session}"
            state[left_open] = replace(state[left_open], end=state.place, superseded=True)
        id, date = f"session:{self.number}", self.date or book.date
        state[id] = Session(id, self.number, self.title, date, book.last_session, state.place)
        highest = max(book.highest_session, self.number)
        state[BOOK] = replace(
            book, session=self.number, last_session=self.number, highest_session=highest, date=date
        )


class SessionEnded(Event, frozen=True, tag="session_ended.v1"):
    number: int

    def evolve(self, state: State) -> None:
        id = f"session:{self.number}"
        state[id] = replace(state[id], end=state.place)
        state[BOOK] = replace(state[BOOK], session=None)


class NoteWritten(Event, frozen=True, tag="note_written.v1"):
    text: str


class TurnPassed(Event, frozen=True, tag="turn_passed.v1"):
    def evolve(self, state: State) -> None:
        state[BOOK] = replace(state[BOOK], turn=state[BOOK].turn + 1)


def _amended(book: Rulebook, values: Values, stand_ins: tuple[str, ...]) -> RulesChanged:
    filled = house_rules.complete(book, values)
    change = RulesChanged(values | filled, (*stand_ins, *filled))
    house_rules.check_whole(house_rules.changed(book, change.values, change.stand_ins))
    return change


class Init(Command, frozen=True, tag="init"):
    name: NewName
    values: Values
    stand_ins: tuple[str, ...]
    currency: Annotated[str, one_of("currency", *CURRENCIES)]
    articles: Annotated[str, text("articles")]
    date: Date | None = None
    positional = ("name",)

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        if binder.book:
            raise Refusal("This campaign is already founded.")
        args.setdefault("currency", "livres")
        book = default_rules(clean(args.setdefault("articles", "roberts"), "articles"))
        if "rules" in args:
            change = _amended(book, *parse_rules(args.pop("rules"), book))
            book = house_rules.changed(book, change.values, change.stand_ins)
        return {"values": book.values, "stand_ins": book.stand_ins}

    def decide(self, scene: Scene) -> None:
        rules = self.values, self.stand_ins
        scene.emit(CampaignFounded(self.name, self.currency, self.date, *rules))


class SessionStart(Command, frozen=True, tag="session start"):
    number: int
    title: Annotated[str, text("title")] | None = None
    date: Date | None = None
    positional = ("title",)

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        if isinstance(binder.amending, cls):
            return {"number": binder.amending.number}
        highest = max(binder.book.highest_session, binder.today[BOOK].highest_session)
        return {"number": highest + 1}

    def decide(self, scene: Scene) -> None:
        if scene.state[f"session:{self.number}"]:
            raise Refusal(f"The story already has a session {self.number}.")
        scene.emit(SessionStarted(self.number, self.title, self.date))


class SessionEnd(Command, frozen=True, tag="session end"):
    def decide(self, scene: Scene) -> None:
        if not scene.book.session:
            raise Refusal("No game session is open.", first=("session start",))
        scene.emit(SessionEnded(scene.book.session))


# Outside the class: from Python 3.14, `text` in an annotation there would be the field itself.
_NoteText = Annotated[str, text("note", MAX_NOTE)]


class Note(Command, frozen=True, tag="note"):
    text: _NoteText
    positional = ("text",)

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        if isinstance(words := required(args, "text"), list):  # typed without quotes
            args["text"] = " ".join(map(str, words))
        return {}

    def decide(self, scene: Scene) -> None:
        scene.emit(NoteWritten(self.text))


class Turn(Command, frozen=True, tag="turn"):
    def decide(self, scene: Scene) -> None:
        scene.emit(TurnPassed())


def setting(value: object) -> str:
    """A rule's value as it is typed."""
    if isinstance(value, list):
        return ",".join(value)
    return str(value).lower() if isinstance(value, bool) else str(value)


def pairs(value: object, form: str) -> list[tuple[str, object]]:
    """`KEY=VALUE` words, or a mapping."""
    if isinstance(value, Mapping):
        return list(value.items())
    found: list[tuple[str, object]] = []
    for word in several(value):
        # A rule's value may hold an equals sign, and so may a name; an amount never does.
        key, equals, rest = str(word).partition("=") if "KEY" in form else str(word).rpartition("=")
        if not equals:
            raise Refusal(f"{shown(word)} has no equals sign.", f"Type it as {form}.")
        found.append((key, rest))
    return found


class RulesSet(Command, frozen=True, tag="rules set"):
    values: Values
    positional = ("values",)

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        values: Values = {}
        given: set[str] = set()
        required(args, "values")
        for key, value in pairs(args.pop("values"), "KEY=VALUE"):
            if slug(key) == "articles":
                rule = "articles"
                values |= article_shares(value, binder.rules.names("action.rank"))
            else:
                rule, values[rule] = house_rules.check(key, value, binder.rules.values)
            if rule in given:
                raise Refusal(f"{rule} is given more than once.", "Give each rule one value.")
            given.add(rule)
        return {"values": values}

    def typed(self, voice: Voice) -> Args:
        return {"values": [f"{key}={setting(value)}" for key, value in self.values.items()]}

    def decide(self, scene: Scene) -> None:
        scene.emit(_amended(scene.rules, self.values, ()))


class RulesLoad(Command, frozen=True, tag="rules load"):
    values: Values
    stand_ins: tuple[str, ...] = ()
    file: Annotated[str, text("file name", MAX_NOTE)] = "rules.toml"
    positional = ("file",)

    @classmethod
    def bind(cls, binder: Binder, args: Args) -> Args:
        required(args, "rules")
        values, stand_ins = parse_rules(args.pop("rules"), binder.rules)
        return {"values": values, "stand_ins": stand_ins}

    def decide(self, scene: Scene) -> None:
        book = scene.rules
        news = {
            key: value
            for key, value in self.values.items()
            if (setting(book.values.get(key)), key in book.marked)
            != (setting(value), key in self.stand_ins)
        }
        scene.emit(_amended(book, news, tuple(key for key in self.stand_ins if key in news)))
