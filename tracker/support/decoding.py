"""Turning the bytes of a user's file into text. chardet tells the encoding, unless it is named."""

import codecs
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from tracker.errors import FileProblem, Refusal, TrackerError, blaming
from tracker.presentation.messages import Mention, message
from tracker.support.files import PathLike, read_bytes
from tracker.support.text import listed, printable, shown

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Each further candidate would make a wrong guess more likely on a short file.
_DETECTED = ("ascii", *UNICODE, "cp1252", "mac-roman")
_USUAL = {"cp1252": "Windows", "mac-roman": "Mac", "cp1250": "Central European", "cp850": "MS-DOS"}
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "unicode-escape")  # Python's own
_MOST_WORDS = 8


def detect(data: bytes, among: Sequence[str] = _DETECTED) -> str | None:
    """Python's name for the encoding, or None if the data is not text."""
    import chardet  # it takes longer to load than an everyday command takes to run

    found = chardet.detect(
        data,
        include_encodings=among,
        no_match_encoding=among[0],
        max_bytes=len(data) + 1,  # the only accent may be in the last row
        compat_names=False,
    )["encoding"]
    return found and codecs.lookup(found).name


def encoding_named(name: object) -> str | None:
    """Python's own spelling of it. None, for no name, leaves the encoding to be detected."""
    if name is None:
        return None
    with suppress(LookupError, ValueError):
        "".encode(str(name))  # which fails for codecs such as zlib, that do not give text
        if (known := codecs.lookup(str(name)).name) not in _NOT_FOR_FILES:
            return known
    raise Refusal(f"There is no encoding {shown(name)}.", f"The usual ones are utf-8, {_others()}.")


def _others(than: str = "") -> str:
    return listed((f"{name} ({use})" for name, use in _USUAL.items() if name != than), "or")


def _accented_words(text: str) -> str:
    found: dict[str, None] = {}
    for word in re.finditer(r'[^\x00-\x20,;|"=]{1,40}', text):
        if not word[0].isascii():
            found[printable(word[0])] = None
            if len(found) == _MOST_WORDS:
                break
    return ", ".join(found)


class Decoder:
    """Decodes what one command reads. `notes` tell the user how, wherever it was not Unicode."""

    def __init__(self, encoding: object = None, input: str = "encoding") -> None:
        with blaming(input):
            self.named = encoding_named(encoding)
        self._naming = Mention(input, "NAME")  # how the user names it
        self.notes: list[str] = []

    def for_second_file(self, encoding: object, input: str) -> "Decoder":
        """One with an encoding of its own, whose notes join these."""
        other = Decoder(encoding, input)
        other.notes = self.notes
        return other

    def encoding_of(self, data: bytes) -> str | None:
        return self.named or detect(data)

    def read(self, path: PathLike, limit: int, what: str) -> str:
        return self.decode(read_bytes(path, limit, what), path)

    def decode(self, data: bytes, source: PathLike) -> str:
        """The text, with plain newlines and no byte order mark."""
        encoding = self.encoding_of(data)
        hint = message("Save it again as UTF-8 text, or name its encoding with {}.", self._naming)
        try:
            text = data.decode(encoding) if encoding else None
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise FileProblem(f"Line {line:,} of {source} is not {encoding} text.", hint) from None
        if text is None or "\0" in text:
            cause = "It holds control characters, as a PDF or a picture does."
            raise FileProblem(f"{source} is not a text file.", cause + " " + hint)
        if encoding and not encoding.startswith("utf") and not text.isascii():
            self._note(source, encoding, text)
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def _note(self, source: PathLike, encoding: str, text: str) -> None:
        use = f" ({_USUAL[encoding]})" if encoding in _USUAL else ""
        note = f"{source} is read as {encoding}{use} text, which gives: {_accented_words(text)}."
        if not self.named:
            note += message(
                " If that is wrong, it needs {}, such as {}.", self._naming, _others(encoding)
            )
        self.notes.append(note)


@contextmanager
def noted_on_errors(notes: Sequence[str]) -> Iterator[None]:
    """A wrong encoding may be why a file is refused, so the refusal says how it was read."""
    try:
        yield
    except TrackerError as error:
        error.advise([*error.advice, *notes])
        raise
