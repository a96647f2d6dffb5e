"""The lists whose text in a terminal has changed, so that it agrees with their pages."""

import re
from collections import Counter

from tests.release.pins import pinned

_COINS = "livres? pounds? gold pieces? of eight"
# Each list's headings, and the words that joined its sentences, which the headings stand for.
_TABLES = {
    "debt list": ("No. When Owed by To For Amount Left", f"Debts owe[sd] left a {_COINS}"),
    "deed list": ("No. When Who Deed Award", "Deeds award"),
    "prisoner list": (
        "Prisoner Held by Since Ransom Still due Entry",
        f"Prisoners held by ransom which {_COINS}",
    ),
    "prize list": ("No. When Ship Prize Gross Shares", "for"),
    "prize pending": ("No. When Prize Taken by State Proceeds", "taken by Closed"),
}


def _words(lines):
    return Counter(re.findall(r"\w+", " ".join(lines)))


@pinned
def a_list_has_the_columns_of_its_page(difference):
    """Every name and figure that it gave is still there."""
    if difference.command not in _TABLES or not difference.path.startswith("/stdout"):
        return False
    headings, joining = _TABLES[difference.command]
    was, got = difference.call["outcome"]["stdout"], difference.now["stdout"]
    lost = _words(was) - _words(got)
    return got[0].split() == headings.split() and all(
        re.fullmatch("|".join(joining.split()), word) for word in lost
    )


ALLOWANCES = (a_list_has_the_columns_of_its_page,)
