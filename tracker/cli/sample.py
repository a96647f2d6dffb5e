"""Playing the sample campaign line by line, as a game master would type it."""

import io
import sys
from contextlib import redirect_stdout

from tracker.cli.calls import Call
from tracker.cli.parsing import parse
from tracker.cli.running import perform
from tracker.cli.terminal import Terminal
from tracker.services.lines import split
from tracker.services.sample import sample_script
from tracker.support.quoting import quote

_TO_TRY = (
    "log --all",
    "audit",
    "why {award}",
    "replay --session 1 --step",
    "chronicle chronicle.html",
    "play",
)


def _play(terminal: Terminal) -> None:
    for line in sample_script():
        if line.startswith("# "):
            terminal.out.heading(line[2:])
        elif line:
            terminal.out.gap()
            terminal.out.say(line, "command", "$ tracker ", "command")
            call = parse(split(line))
            assert isinstance(call, Call)
            perform(call, terminal)


def play_sample(terminal: Terminal, file: str) -> None:
    player = Terminal(file)
    terminal.delegate(player)
    player.silent = player.guided = True  # so that it neither asks nor suggests the next command
    terminal.out.settle()
    with redirect_stdout(io.StringIO() if terminal.json else sys.stdout):
        _play(player)
    status, award = player.campaign.ask("status"), player.campaign.ask("audit")["awards"][0]["id"]
    player.close()
    if terminal.json:
        return terminal.out.json({"file": file, "entries": status["entries"]})
    player.out.heading(f"The sample campaign is in {file}. Try:")
    for command in _TO_TRY:
        player.out.command(f"tracker --campaign {quote(file)} {command.format(award=award)}")
    player.out.say("To start your own:")
    return player.out.command('tracker init "Your campaign"')
