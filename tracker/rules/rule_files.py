"""Rules as TOML: the shipped defaults, a group's own file, and the export."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

from tracker.errors import Refusal
from tracker.presentation.suggestions import Blank, shell_line, suggest, tip
from tracker.rules.articles import CLASSES, STEPS, TARIFF
from tracker.rules.house_rules import MAX_KEYS, check
from tracker.rules.rulebook import MARK, Rulebook, Values, setting
from tracker.support.text import choose, lookalike_hint, shown
from tracker.support.toml import read_toml

MAX_RULES_FILE = 1_000_000
_TO_START_FROM = tip("For a file to start from", "rules export")
# No rule looks like these. Such a key takes minutes to read, and such a number cannot be printed.
_ENDLESS_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}"""
)
_ENDLESS_NUMBER = re.compile(r"\b0[xob][0-9A-Fa-f_]{200}")


def _shipped(name: str) -> dict[str, Any]:
    return read_toml(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict) and prefix + key != CLASSES:  # they are replaced as a whole
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def preset_articles(name: object, rules: Rulebook) -> Values:
    """The values that put a named set of articles in place of those in `rules`."""
    presets = _shipped("articles.toml")
    preset = presets[choose(name, presets, "set of articles")]
    shares = {rank: share for share, ranks in preset["shares"].items() for rank in ranks}
    values: Values = {
        f"articles.shares.{rank}": shares.get(rank, "1") for rank in rules.names("action.rank")
    }
    priced = (part for part in rules.names(TARIFF) if rules[f"{TARIFF}.{part}"] != "0")
    tariff = dict.fromkeys(priced, "0") | preset.get("tariff", {})
    values |= {f"{TARIFF}.{part}": amount for part, amount in tariff.items()}
    if rules.values.get(STEPS):
        values[STEPS] = []
    if "class" in preset or rules.values.get(CLASSES):
        values[CLASSES] = preset.get("class", {})
    return values


@cache
def default_rules(articles: str = "roberts") -> Rulebook:
    document = _shipped("defaults.toml")
    patterns = document.pop("stand_ins")
    values = dict(_flatten(document))
    values |= preset_articles(articles, Rulebook(values, ()))
    marked = (key for key in values if any(fnmatchcase(key, pattern) for pattern in patterns))
    return Rulebook(values, tuple(sorted(marked)))


def _about_the_line(text: str, error: Exception) -> list[str]:
    """tomllib says where it stopped, but not what stands there."""
    if not (place := re.search(r"\(at line ([0-9]+),", str(error))):
        return []
    line = text.split("\n")[int(place[1]) - 1]
    return [f"That line is {shown(line)}. {lookalike_hint(line)}".strip()]


def parse_rules(text: str, rules: Rulebook) -> tuple[Values, tuple[str, ...]]:
    """A file's values, and which of them are still stand-ins.

    A value keeps its mark only if the file lists it and nobody has edited it, so that exporting
    and loading again never passes a stand-in off as the group's choice.
    """
    if found := _ENDLESS_KEY.search(text) or _ENDLESS_NUMBER.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise Refusal(
            f"Line {line:,} of the rules file has a key or a number too long for any rule.",
            _TO_START_FROM,
        )
    try:
        document = read_toml(text)
        listed = document.pop("stand_ins", [])
        given = list(_flatten(document))
    except (ValueError, RecursionError) as error:
        raise Refusal(
            f"The rules file is not valid TOML: {str(error)[:200]}.",
            [*_about_the_line(text, error), _TO_START_FROM],
        ) from None
    if not isinstance(listed, list):
        raise Refusal(f"stand_ins must be a list of keys, not {shown(listed)}.")
    if not 0 < len(given) <= MAX_KEYS:
        raise Refusal(f"The rules file holds {len(given):,} rules; it needs 1 to {MAX_KEYS:,}.")
    values = dict(check(key, value, rules.values) for key, value in given)
    shipped = default_rules().values
    marked = {key for key in listed if isinstance(key, str)}
    return values, tuple(
        key
        for key, value in values.items()
        if key in marked and value in (rules.values.get(key, value), shipped.get(key))
    )


def rules_toml(rules: Rulebook) -> str:
    import tomlkit

    sections: dict[str, list[str]] = {}
    steps = ""
    for key, value in rules.values.items():
        *path, leaf = (tomlkit.key(part).as_string() for part in key.split("."))
        mark = f"  # {MARK}" if key in rules.marked else ""
        if key == STEPS and value:
            steps = tomlkit.dumps({"articles": {"step": value}})
        elif key == CLASSES and value:
            rows = (f"{tomlkit.key(n).as_string()} = {setting(c)}{mark}" for n, c in value.items())
            sections[CLASSES] = list(rows)
        else:
            text = "{}" if value == {} else tomlkit.item(value).as_string()
            sections.setdefault(".".join(path), []).append(f"{leaf} = {text}{mark}")
    marks = tomlkit.array()
    marks.extend(rules.stand_ins)
    head = (
        f"# Edit the values, then: {shell_line(suggest('rules load', Blank('FILE')))}\n"
        f"# A value marked {MARK} is a stand-in, not an official rule. It loses the mark when you\n"
        "# change it or take its key off this list.\n"
        f"stand_ins = {marks.multiline(True).as_string()}\n"
    )
    tables = (f"[{section}]\n" + "\n".join(lines) + "\n" for section, lines in sections.items())
    return "\n".join(filter(None, (head, *tables, steps)))
