"""Notes in the log."""

from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import argument
from tracker.engine.kinds import Text, several
from tracker.engine.narrator import Narrator
from tracker.engine.resolver import Resolver
from tracker.text import MAX_NOTE

_NOTE = Text("note", MAX_NOTE)


class NoteWritten(Event, frozen=True, tag="note_written.v1"):
    text: str

    def tell(self, narrator: Narrator) -> str:
        return f"Note: {self.text}"


class Note(Command, frozen=True, tag="note"):
    """Write a line in the log."""

    examples = ('note "A sail on the horizon"',)
    inputs = (argument("text", _NOTE, "What to write.", many=True),)

    text: str

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        text = args.pop("text")
        if isinstance(text, list):  # typed without quotes
            text = " ".join(map(str, several(text)))
        return {"text": _NOTE.read(resolver, text)}

    def decide(self, ctx: Context) -> None:
        ctx.emit(NoteWritten(self.text))
