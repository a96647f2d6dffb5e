"""Notes in the log."""

import re

from tracker.engine.commands import Args, Command
from tracker.engine.context import Context
from tracker.engine.events import Event
from tracker.engine.inputs import Kind, argument, option
from tracker.engine.kinds import ENCODING, FILE
from tracker.engine.narrator import Narrator
from tracker.engine.resolver import Resolver
from tracker.errors import Question, Refusal
from tracker.game.secrets.records import SECRET
from tracker.support.text import clean, name_key

MAX_LONG_NOTE = 100_000


class Paragraphs(Kind):
    """Text that may run to many lines. Blank ones part paragraphs, and runs of them are one."""

    def read(self, resolver: Resolver, value: object) -> str:
        if not isinstance(value, str) or len(value.strip()) > MAX_LONG_NOTE:
            return clean(value, "note", MAX_LONG_NOTE)  # which says what is wrong with it
        lines = re.split(r"\r\n|\r|\n", value.replace("\t", " "))
        kept = [clean(line, "note", MAX_LONG_NOTE) if name_key(line) else "" for line in lines]
        if not any(kept):
            raise Refusal("The note is empty.")
        return re.sub(r"\n{3,}", "\n\n", "\n".join(kept).strip("\n"))


_TEXT = Paragraphs()


class NoteWritten(Event, frozen=True, tag="note_written.v1"):
    text: str

    def tell(self, narrator: Narrator) -> str:
        return f"Note: {self.text}"


class Note(Command, frozen=True, tag="note"):
    """Write in the log: a line, or pages with their paragraphs."""

    examples = (
        'note "A sail on the horizon"',
        'note "The surgeon is a spy" --secret',
        "note --file night3.txt",
    )
    inputs = (
        argument("text", _TEXT, "What to write.", required=False, many=True),
        option("file", FILE, "Take the text from a file; - reads standard input."),
        SECRET,
        ENCODING,
    )

    text: str
    secret: bool = False

    @classmethod
    def resolve(cls, resolver: Resolver, args: Args) -> Args:
        """By now a file has been read, and is the `text`."""
        args.pop("file", None)
        if "text" not in args:
            raise Question("note needs TEXT, or --file.", "text", "The note")
        text = args.pop("text")
        if isinstance(text, list | tuple):  # typed without quotes
            text = " ".join(map(str, text))
        return {"text": _TEXT.read(resolver, text)}

    def decide(self, ctx: Context) -> None:
        ctx.emit(NoteWritten(self.text))
