"""A process that writes until it is killed, and prints each entry that it was told is recorded."""

import json
import sys
from pathlib import Path
from random import Random

from tests.moves import any_move
from tracker import Campaign, Refusal


def write(campaign, dice, folder):
    chance, last = dice.random(), campaign.ask("status", recent=1)["entries"]
    if chance < 0.15:
        return campaign.rebuild()
    if chance < 0.35:
        return campaign.correct(
            [("void", dice.randint(7, last + 7))], "x", recompute=True, cascade=True
        )
    if chance < 0.4:
        return campaign.undo()
    command, args = any_move(dice, campaign, folder)
    return campaign.record(command, **args)


if __name__ == "__main__":
    campaign, dice = Campaign.open(sys.argv[1]), Random(sys.argv[2])
    while True:
        try:
            result = write(campaign, dice, Path(sys.argv[1]).parent)
        except Refusal:
            continue
        if "entry" in result:
            print(json.dumps([result["entry"], [e["type"] for e in result["events"]]]), flush=True)
