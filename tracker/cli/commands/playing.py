"""Starting a campaign, and the commands that make many entries."""

from itertools import count
from pathlib import Path
from typing import Any

from tracker.cli.commands import handles
from tracker.cli.terminal import Terminal
from tracker.game.catalogue import COMMANDS
from tracker.services import declarations


@handles(COMMANDS["init"].declaration())
def init(terminal: Terminal, name: str, **options: Any) -> None:
    from tracker.campaign import Campaign
    from tracker.cli.render import entries

    with Campaign.create(terminal.path, name, **options) as campaign:
        founding = {**campaign.ask("show", entry=1), "file": terminal.path}
    terminal.show(founding, entries.told if terminal.guided else entries.founded)
    for note in campaign.notes:
        terminal.out.remark(note, aside=terminal.json)


@handles(declarations.DEMO)
def demo(terminal: Terminal) -> None:
    from tracker.cli.sample import play_sample

    names = (f"demo{n if n > 1 else ''}.db" for n in count(1))
    play_sample(terminal, terminal.file or next(name for name in names if not Path(name).exists()))


@handles(declarations.PLAY)
def play(terminal: Terminal, encoding: str | None) -> None:
    from tracker.cli.play import play_night

    play_night(terminal, encoding)


@handles(declarations.BOARD_RUN)
def board_run(terminal: Terminal, ship: str | None, seed: str | None) -> None:
    from tracker.cli.autoplay import fight_out

    fight_out(terminal, ship, None if seed is None else int(seed))


@handles(declarations.ACTION_RUN)
def action_run(terminal: Terminal, seed: str | None) -> None:
    from tracker.cli.autoplay import roll_out

    roll_out(terminal, None if seed is None else int(seed))
