"""Starting a campaign, and the commands that make many entries."""

from itertools import count
from pathlib import Path
from typing import Any

from tracker.cli.commands import command, handles
from tracker.cli.terminal import Terminal
from tracker.engine.kinds import ENCODING
from tracker.game.catalogue import COMMANDS
from tracker.services.runs import ACTION_RUN, BOARD_RUN

_SCRIPT_ENCODING = ENCODING._replace(help="That of a script on standard input, such as cp1250.")


@handles(COMMANDS["init"].declaration())
def init(terminal: Terminal, name: str, **options: Any) -> None:
    from tracker.campaign import Campaign
    from tracker.cli.render import entries

    with Campaign.create(terminal.path, name, **options) as campaign:
        founding = {**campaign.ask("show", entry=1), "file": terminal.path}
    terminal.show(founding, entries.told if terminal.guided else entries.founded)
    for note in campaign.notes:
        terminal.out.remark(note, aside=terminal.json)


@command("demo", "demo")
def demo(terminal: Terminal) -> None:
    """Play a sample campaign into demo.db, or the next free name, and tell it."""
    from tracker.cli.sample import play_sample

    names = (f"demo{n if n > 1 else ''}.db" for n in count(1))
    play_sample(terminal, terminal.file or next(name for name in names if not Path(name).exists()))


@command("play", "play", inputs=(_SCRIPT_ENCODING,), has_json=False)
def play(terminal: Terminal, encoding: str | None) -> None:
    """One running prompt for a whole game night.

    It takes every command, without the word tracker, and asks for each round, roll and result
    as it falls due. Type undo at any prompt. Ctrl-C loses nothing.
    """
    from tracker.cli.play import play_night

    play_night(terminal, encoding)


@handles(BOARD_RUN)
def board_run(terminal: Terminal, ship: str | None, seed: str | None) -> None:
    from tracker.cli.autoplay import fight_out

    fight_out(terminal, ship, None if seed is None else int(seed))


@handles(ACTION_RUN)
def action_run(terminal: Terminal, seed: str | None) -> None:
    from tracker.cli.autoplay import roll_out

    roll_out(terminal, None if seed is None else int(seed))
