"""Playing the sample campaign in `sample.txt`, line by line, as a game master would type it."""

import io
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path

from tracker.cli.frame import Call
from tracker.cli.lines import split
from tracker.cli.parsing import parse
from tracker.cli.running import perform
from tracker.cli.table import Table
from tracker.text import quote

_TO_TRY = (
    "log --all",
    "audit",
    "why {award}",
    "replay --session 1 --step",
    "chronicle chronicle.html",
    "play",
)


def _script() -> Iterator[str]:
    yield from Path(__file__).with_name("sample.txt").read_text(encoding="utf-8").splitlines()


def _play(table: Table) -> None:
    for line in _script():
        if line.startswith("# "):
            table.out.heading(line[2:])
        elif line:
            table.out.gap()
            table.out.say(line, "command", "$ tracker ", "command")
            call = parse(split(line))
            assert isinstance(call, Call)
            perform(call, table)


def play_sample(table: Table, file: str) -> None:
    player = Table(file)
    table.delegate(player)
    player.silent = player.guided = True  # so that it neither asks nor suggests the next command
    table.out.settle()
    with redirect_stdout(io.StringIO() if table.json else sys.stdout):
        _play(player)
    status, award = player.campaign.ask("status"), player.campaign.ask("audit")["awards"][0]["id"]
    player.close()
    if table.json:
        return table.out.json({"file": file, "entries": status["entries"]})
    player.out.heading(f"The sample campaign is in {file}. Try:")
    for command in _TO_TRY:
        player.out.command(f"tracker --campaign {quote(file)} {command.format(award=award)}")
    player.out.say("To start your own:")
    return player.out.command('tracker init "Your campaign"')
