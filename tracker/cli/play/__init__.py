"""Guided play: one running prompt for a game night."""

import gc
import sys

import typer

from tracker.cli.lines import split
from tracker.cli.piped import script_lines
from tracker.cli.running import run
from tracker.cli.terminal import Terminal
from tracker.errors import Refusal
from tracker.support.decoding import Decoder


def _from_script(terminal: Terminal, decoder: Decoder) -> None:
    """With no terminal there is nobody to ask, so each line is a whole command."""
    worst, runner = 0, Terminal(terminal.file)
    runner.silent = True
    terminal.delegate(runner)
    for line in script_lines(sys.stdin.buffer, decoder):
        while decoder.notes:
            terminal.out.remark(decoder.notes.pop(), aside=True)
        try:
            words = [] if line.lstrip().startswith("#") else split(line)
        except Refusal as refusal:
            terminal.out.complain(refusal)
            worst = max(worst, 1)
            continue
        if words in (["quit"], ["exit"]):
            break
        if words and words != ["play"]:
            worst = max(worst, run(words[words[0] == "tracker" :], runner))
    raise typer.Exit(min(worst, 1))


def play_night(terminal: Terminal, encoding: str | None = None) -> None:
    decoder = Decoder(encoding)
    if terminal.json:
        raise Refusal(
            "play prints many answers, so it has no --json.", "Add it to a single command."
        )
    terminal.open()  # to say at once if there is no campaign
    terminal.close()
    terminal.out.settle()
    gc.enable()
    if not terminal.interactive:
        return _from_script(terminal, decoder)
    from tracker.cli.play.night import Night

    night = Night(terminal.file)
    terminal.delegate(night)
    return night.play()
