"""Users' text: checking it, comparing it, and quoting it for a shell."""

import re
import shlex
import unicodedata
from collections.abc import Iterable

from tracker.errors import Refusal

MAX_NAME = 200
MAX_NOTE = 10_000

# Controls, line separators, direction overrides and the surrogates left by undecodable input.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters with no decomposition (ø, ł, æ) and typographers' punctuation.
_LATIN = re.compile("[\u00a1-\u02ff\u2010-\u201f]")
_INVISIBLE = re.compile("[\\s\u200b-\u200f\u2060\ufeff]+")


def clean(value: object, what: str, limit: int = MAX_NAME) -> str:
    """The text without its outer spaces, if it is fit to keep."""
    if not isinstance(value, str):
        raise Refusal(f"The {what} must be text, not {shown(value)}.")
    text = value.strip(" \u00a0")
    if len(text) > limit:
        raise Refusal(f"The {what} has {len(text):,} characters; the limit is {limit:,}.")
    if bad := _UNPRINTABLE.search(text):
        raise Refusal(
            f"The {what} holds a control or undecodable character (U+{ord(bad[0]):04X}).",
            "Type it again on one line, in plain text.",
        )
    if not name_key(text):
        raise Refusal(f"The {what} is empty.")
    return text


def printable(text: str) -> str:
    """The text with anything that could drive a terminal spelt out; newlines stay."""
    return _UNPRINTABLE.sub(lambda m: m[0] if m[0] == "\n" else ascii(m[0])[1:-1], text)


def shown(value: object) -> str:
    """A rejected value, short enough to repeat in an error."""
    if isinstance(value, int) and abs(value) > 10**30:
        return "a number that large"
    text = printable(str(value)).replace("\n", "\\n")
    return f'"{text[:57]}..."' if len(text) > 60 else f'"{text}"'


def fold(text: str) -> str:
    """Lower case without accents. Other scripts keep their letters, so they stay distinct."""
    if text.isascii():
        return text.lower()
    from anyascii import anyascii

    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return _LATIN.sub(lambda m: anyascii(m[0]), plain).casefold()


def name_key(text: str) -> str:
    """Equal for names that differ only in case, accents or spacing."""
    return _INVISIBLE.sub("", fold(text))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text).replace("'", ""))


def slug(text: str) -> str:
    """`Ship's Pilot` as `ships-pilot`."""
    return "-".join(words(text))


def close_to(text: str, options: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """Up to three options that `text` may be a misspelling of, or of one word of."""
    from difflib import get_close_matches

    spellings: dict[str, list[str]] = {}
    for option in options:
        for spelling in (name_key(option), *words(option)):
            spellings.setdefault(spelling, []).append(option)
    near = get_close_matches(name_key(text)[:MAX_NAME], spellings, 3, cutoff)
    return list(dict.fromkeys(option for found in near for option in spellings[found]))[:3]


def choose(value: object, options: Iterable[str], what: str) -> str:
    """The option that was meant, however it is spaced or capitalised."""
    known = list(options)
    typed = "".join(words(str(value)))
    for option in known:
        if "".join(words(option)) == typed:
            return option
    near = close_to(str(value), known)
    guess = f"Did you mean {near[0]}? " if near else ""
    raise Refusal(f"There is no {what} {shown(value)}.", f"{guess}Choose from: {', '.join(known)}.")


def whole(value: object, what: str, low: int, high: int) -> int:
    """A whole number within its limits."""
    if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,30}", value.strip()):
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise Refusal(
            f"{what[0].upper()}{what[1:]} must be a whole number from {low:,} to {high:,}, "
            f"not {shown(value)}."
        )
    return value


def quote(word: str) -> str:
    """One shell word. Double quotes where they suffice, since Windows knows no others."""
    if re.fullmatch(r"[\w@%+=:,./-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`!\\]', word) else f'"{word}"'


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *rest, final = list(items) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final
