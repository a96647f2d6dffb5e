"""What the commands that have a screen of their own are called in the browser."""

import re

_TITLES = {
    "backup": "Download a backup",
    "cards search": "Find a card",
    "chronicle": "Download the chronicle",
    "demo": "Open the sample campaign",
    "fork": "Download an earlier campaign",
    "import log": "Restore a campaign",
    "play": "Play the night",
    "rebuild": "Rebuild the books",
    "recover": "Recover a damaged campaign",
    "verify": "Check the campaign file",
}

# Other words that a game master may search by.
ALSO_CALLED = {"backup": "save copy"}


def once_more(title: str) -> str:
    """`Add another ship`, or else `Let days pass again`."""
    another, found = re.subn(r"^(\w+) an? ", r"\1 another ", title)
    return another if found else f"{title} again"


def title_of(command: str) -> str:
    if command.startswith("export "):
        return f"Download the {command.removeprefix('export ')}"
    return _TITLES.get(command, command.capitalize())
