"""What release 85d6b2b changed on purpose from 31dd1d3: mended faults, and additions."""

import json
import re
import tomllib

from tests.release.allowances.since_85d6b2b import reworded
from tests.release.pins import pinned
from tracker.rules.added_keys import ADDED_KEYS

# What a new entry now says besides: where it leaves things.
_NEWS = re.compile(
    r".+ has -?\d+ of \d+ hit points? left\.|It is turn \d+\.|It is now [\d-]+\.|.+ leaves .+\."
    r"|.+ settled the .+ demanded\."
)
_SIGNED = re.compile(r'"(hands|masts|hp)": "[+-]\d+"')
_NEW_IDS = re.compile(r',"ids":(\{[^}]*\})')
_A_NAME = r"/answer/(ship|character)/\d+"
_NAMELESS = re.compile(r'"?someone from entry [\d.]*\d"?')


@pinned
def a_signed_number_is_a_change(difference):
    """`--hands +20` set the hands to 20, and `-1` was refused."""
    typed = json.dumps([difference.call["args"], difference.call["with"]])
    return difference.command in ("ship edit", "character edit", "correct") and _SIGNED.search(
        typed
    )


@pinned
def a_new_entry_says_where_it_leaves_things(difference):
    if difference.call["method"] != "record" or difference.path != "/answer/lines":
        return False
    kept = [line for line in difference.got if line in difference.was or not _NEWS.fullmatch(line)]
    return kept == difference.was


@pinned
def a_session_is_found_as_it_was_recorded(difference):
    """After `session undo 1`, `--at session:1 --as-recorded` was refused."""
    asked, outcome = difference.call["with"], difference.call["outcome"]
    return (
        asked.get("as_recorded")
        and asked["at"] == "session:1"
        and outcome.get("message") == "The story has no session 1."
    )


@pinned
def those_who_left_the_story_are_named(difference):
    """A printed command had "someone from entry 4" for a name, and so could not be typed."""
    was, got = difference.was, difference.got
    if not isinstance(was, str) or not isinstance(got, str) or not _NAMELESS.search(was):
        return False
    was, got = " ".join(_reordered(was).split()), " ".join(got.split())
    around = (re.escape(part.replace('"', "")) for part in _NAMELESS.split(was))
    return re.fullmatch(r"[\w ]+".join(around), got.replace('"', ""))


@pinned
def only_remedies_that_work_are_offered(difference):
    """Each is tried before it is printed, and voiding is among them."""
    return re.search(r"/impossible/\d+/(later_)?remedies(/\d+)?$", difference.path)


def a_printed_roll_leaves_out_a_loss_that_went_unused(difference):
    """Typed again, the `--lose` was refused."""
    was = difference.was
    return isinstance(was, str) and re.sub(r" --lose \w+", "", was) == difference.got


def an_amendment_keeps_everyone_who_they_were(difference):
    """Ids went by position, so people swapped histories. A newcomer gets an id of their own."""
    if difference.path != "/stored" or not (found := _NEW_IDS.search(difference.got)):
        return False
    was = _unhashed(difference.was)
    for old, new in json.loads(found[1]).items():
        was = was.replace(f'"{old}"', f'"{new}"')
    return was == _unhashed(difference.got.replace(found[0], ""))


def _unhashed(row):
    return row.partition('"hash"')[0]


@pinned
def a_hint_names_the_flag_for_the_missing_dice(difference):
    return difference.path == "/hint" and difference.got.startswith(
        f"{difference.was.removesuffix('.')}, with --"
    )


def added_rule_keys_are_listed(difference):
    if difference.path == "/answer/rule":
        return [key for key in difference.got if key not in ADDED_KEYS] == difference.was
    if difference.path != "/answer/toml":
        return False
    was, got = (_flat(tomllib.loads(text)) for text in (difference.was, difference.got))
    marked_since = {*ADDED_KEYS, "boarding.kill_all_crew"}
    got["stand_ins"] = [key for key in got["stand_ins"] if key not in marked_since]
    return {key: value for key, value in got.items() if key not in ADDED_KEYS} == was


def a_printed_action_start_has_its_options_in_another_order(difference):
    return isinstance(difference.was, str) and _reordered(difference.was) == difference.got


def _reordered(line):
    return re.sub(r'( --outcome \w+)((?: --party (?:"[^"]*"|\S+))+)', r"\2\1", line)


def _flat(table, prefix=""):
    found = {}
    for key, value in table.items():
        found |= (
            _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
        )
    return found


@pinned
def changes_to_prizes_and_ransoms_are_reported_too(difference):
    return difference.path.endswith("/changes") and reworded(difference.was) == [
        change for change in difference.got if change["kind"] not in ("prize", "captivity")
    ]


@pinned
def a_hint_names_the_ship_whose_action_to_end(difference):
    """Without the ship, the command failed while two actions were open."""
    return (
        isinstance(difference.got, str)
        and re.sub(r"action end --ship \w+", "action end", difference.got) == difference.was
    )


def completion_offers_the_same_names_in_another_order(difference):
    """No mended fault: the release itself reorders them whenever it rebuilds its tables."""
    if difference.call["args"] != ["names"] or not re.fullmatch(_A_NAME, difference.path):
        return False
    kind = difference.path.split("/")[2]
    was, got = difference.call["outcome"]["answer"][kind], difference.now["answer"][kind]
    return sorted(was) == sorted(got)


ALLOWANCES = (
    completion_offers_the_same_names_in_another_order,
    a_signed_number_is_a_change,
    a_new_entry_says_where_it_leaves_things,
    a_session_is_found_as_it_was_recorded,
    those_who_left_the_story_are_named,
    only_remedies_that_work_are_offered,
    a_printed_roll_leaves_out_a_loss_that_went_unused,
    an_amendment_keeps_everyone_who_they_were,
    a_hint_names_the_flag_for_the_missing_dice,
    added_rule_keys_are_listed,
    changes_to_prizes_and_ransoms_are_reported_too,
    a_printed_action_start_has_its_options_in_another_order,
    a_hint_names_the_ship_whose_action_to_end,
)
