"""Playing the sample campaign into a new file, through the same calls as any other."""

from pathlib import Path

from tracker.campaign import Campaign
from tracker.game.catalogue import COMMANDS
from tracker.services.lines import read_call, split
from tracker.services.sample import sample_script
from tracker.web.forms.offers import declared


def play_sample(path: Path) -> None:
    known = declared()
    lines = [line for line in sample_script() if line and not line.startswith("#")]
    (_, founding), *calls = (read_call(split(line), known) for line in lines)
    with Campaign.create(path, **founding) as campaign, campaign.batch():
        for command, args in calls:  # its queries are only there for a terminal to print
            if command in COMMANDS:
                campaign.record(command, **args)
            elif command == "undo":
                campaign.undo(**args)
            elif command == "amend":
                edit = ("amend", args.pop("entry"), *read_call(args.pop("command"), known))
                campaign.correct([edit], **args)
