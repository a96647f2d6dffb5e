"""Guided play."""

from tracker.cli.frame import runs
from tracker.cli.terminal import Terminal


@runs("play")
def play(terminal: Terminal) -> None:
    """One running prompt for a whole game night.

    It takes every command, without the word tracker, and asks for each round, roll and result
    as it falls due. Type undo at any prompt. Ctrl-C loses nothing.
    """
    from tracker.cli.play import play_night

    play_night(terminal)
