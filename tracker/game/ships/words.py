"""Phrases that the sentences about ships and their people share."""

from collections.abc import Iterable

from tracker.support.text import listed, plural


def masts(count: int) -> str:
    return "a mast" if count == 1 else plural(count, "mast")


def faces(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def new_abilities(abilities: tuple[str, ...]) -> str:
    return f"has {listed(abilities) or 'no abilities'}"


def with_card(sentence: str, card: str | None) -> str:
    return f"{sentence}\n{card}" if card else sentence
