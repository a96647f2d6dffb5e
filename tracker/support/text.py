"""Users' text: checking it, comparing it, and putting it into sentences."""

import re
import unicodedata
from collections.abc import Iterable

from tracker.errors import Refusal
from tracker.support.transliteration import PLAIN_LATIN

MAX_NAME = 200
MAX_NOTE = 10_000

# Controls, line separators, direction overrides and the surrogates left by undecodable input.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_LETTERS = re.compile(r"[^\W_]+")
# Hebrew and Arabic points, which writers leave out at will, and marks that only style a symbol.
_OPTIONAL_MARKS = re.compile("[\u0591-\u05c7\u064b-\u065f\u0670\u20d0-\u20ff\ufe00-\ufe0f]")
_INVISIBLE = re.compile("[\\s\u200b-\u200f\u2060\ufeff]+")


def _how_to_remove(bad: re.Match[str]) -> str:
    """Such a character cannot be seen, so in pages of text it is found by what comes before it."""
    if bad[0] in "\r\n":
        return "Type it again on one line, in plain text."
    before = bad.string[: bad.start()][-30:]
    place = f"after {shown(before)}" if before else "at the start of a line"
    return f"It comes {place}. Take it out, or type that part again in plain text."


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
            _how_to_remove(bad),
        )
    if not name_key(text):
        raise Refusal(f"The {what} is empty.")
    return text


def lookalike_hint(line: str) -> str:
    """For a line that was not understood. A Mac types both of these without being asked."""
    if "\u00a0" in line:
        return "The line holds a no-break space, which joins two words. Type a plain space there."
    if re.search("(^|[ =])[\u201c\u201e\u2018]", line):
        return 'The line holds curly quotation marks, which quote nothing. Type plain ones: ".'
    return ""


def printable(text: str) -> str:
    """The text with anything that could drive a terminal spelt out; newlines stay."""
    return _UNPRINTABLE.sub(lambda m: m[0] if m[0] == "\n" else ascii(m[0])[1:-1], text)


def shown(value: object) -> str:
    """A rejected value, short enough to repeat in an error."""
    if isinstance(value, int) and abs(value) > 10**30:
        return "a number that large"
    text = printable(str(value)).replace("\n", "\\n")
    return f'"{text[:57]}..."' if len(text) > 60 else f'"{text}"'


def normalised(text: str) -> str:
    """Lower case without accents. Other scripts keep their letters, so they stay distinct."""
    if text.isascii():
        return text.lower()
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return plain.translate(PLAIN_LATIN).casefold()


def name_key(text: str) -> str:
    """Equal for names that differ only in case, accents or spacing."""
    if text.isascii():
        return "".join(text.lower().split())
    return _INVISIBLE.sub("", normalised(text))


def _spells(character: str) -> bool:
    """A letter, a digit, or a mark such as the vowel signs of Hindi and Thai."""
    is_mark = unicodedata.category(character).startswith("M")
    return character.isalnum() or (is_mark and not _OPTIONAL_MARKS.match(character))


def words(text: str) -> list[str]:
    plain = normalised(text).replace("'", "").replace("£", "l")
    if plain.isascii():
        return _LETTERS.findall(plain)
    return "".join(character if _spells(character) else " " for character in plain).split()


def slug(text: str) -> str:
    """`Ship's Pilot` as `ships-pilot`."""
    return "-".join(words(text))


def _unsigned(text: str) -> list[str]:
    """Its letters without their signs, in any order, since Thai writes some vowels as letters."""
    return sorted(filter(str.isalnum, normalised(text)))


_SHORT_WORD = 5


def close_to(text: str, options: Iterable[str], cutoff: float | None = None) -> list[str]:
    """Up to three options that `text` may be a misspelling of, or of one word of."""
    from difflib import get_close_matches

    # One slip costs a short word much of its likeness. Long ones, such as surgeon and squadron,
    # share two letters in three by chance.
    cutoff = cutoff or (0.6 if len(text) <= _SHORT_WORD else 0.7)
    spellings: dict[str, list[str]] = {}
    for option in options:
        for spelling in (name_key(option), *words(option)):
            spellings.setdefault(spelling, []).append(option)
    near = get_close_matches(name_key(text)[:MAX_NAME], spellings, 3, cutoff)
    if not text.isascii():  # a short name with other vowel signs has too little in common
        letters = _unsigned(text)
        near += [spelling for spelling in spellings if letters and _unsigned(spelling) == letters]
    return list(dict.fromkeys(option for found in near for option in spellings[found]))[:3]


def choose(value: object, options: Iterable[str], what: str) -> str:
    """The option that was meant, however it is spaced or capitalised."""
    known = list(options)
    typed = "".join(words(str(value)))
    for option in known:
        if "".join(words(option)) == typed:
            return option
    # Stored rule keys may have a hyphen in place of each vowel sign.
    unsigned = "-".join(_LETTERS.findall(normalised(str(value))))
    if "-" in unsigned and unsigned in known:
        return unsigned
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


def true_or_false(value: object, what: str) -> bool:
    """On or off. Text is refused, since Python would take "false" as true."""
    if value is not None and not (isinstance(value, int) and value in (0, 1)):
        raise Refusal(f"{what} must be True or False, not {shown(value)}.")
    return bool(value)


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def with_article(noun: str) -> str:
    """`a ship`, `an account`."""
    return f"{'an' if noun.lower().startswith(tuple('aeiou')) else 'a'} {noun}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *rest, final = list(items) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final
