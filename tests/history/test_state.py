"""Selecting records through what a command has written, as a preview does."""

from typing import NamedTuple

from tracker.history.state import Overlay, State


class Cask(NamedTuple):
    id: str


def test_an_overlay_selects_all_or_the_last_few_oldest_first():
    first, second, third = (Cask(f"cask:{number}") for number in (1, 2, 3))
    overlay = Overlay(State({first.id: first, second.id: second}))
    overlay[third.id] = third
    assert overlay.select(Cask) == [first, second, third]
    assert overlay.select(Cask, last=1) == [third]
