"""Text in a terminal that has changed for seals, and for previews that lead with their gains."""

import re
from collections import Counter

from tests.release.allowances.since_85d6b2b import _in_words
from tracker.queries.seal_words import WORDS


def _outputs(difference):
    if not difference.path.startswith("/stdout"):
        return [], []
    return difference.call["outcome"]["stdout"], difference.now["stdout"]


def a_night_is_told_with_its_seal(difference):
    was, got = _outputs(difference)
    if difference.command != "session show" or not isinstance(got, list):
        return False
    return re.sub(r"\n\nSeal:( [a-z]+){6}", "", "\n".join(got)) == "\n".join(was)


def the_nights_are_listed_with_their_seals(difference):
    """Every word that it gave is still there, though a title may wrap."""
    if difference.command != "session list" or not difference.path.startswith("/stdout"):
        return False
    was, got = (Counter(" ".join(lines).split()) for lines in _outputs(difference))
    return not was - got and "Seal" in got and set(got - was) <= {"Seal", *WORDS}


def a_preview_leads_with_who_gains(difference):
    """It has the same lines, in another order, and as another allowance rewords them."""
    was, got = _outputs(difference)
    leads = bool(got) and isinstance(got, list) and re.match("Who gains|Nobody gains", str(got[0]))
    return bool(leads) and sorted(map(_in_words, filter(None, was))) == sorted(filter(None, got))


ALLOWANCES = (
    a_night_is_told_with_its_seal,
    the_nights_are_listed_with_their_seals,
    a_preview_leads_with_who_gains,
)
