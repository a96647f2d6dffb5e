"""What release 85d6b2b changed on purpose from 31dd1d3: mended faults, and additions."""

import json
import re
import tomllib

from tracker.rules.added_keys import ADDED_KEYS

# What a new entry now says besides: where it leaves things.
_NEWS = re.compile(
    r".+ has -?\d+ of \d+ hit points? left\.|It is turn \d+\.|It is now [\d-]+\.|.+ leaves .+\."
    r"|.+ settled the .+ demanded\."
)
_SIGNED = re.compile(r'"(hands|masts|hp)": "[+-]\d+"')
_A_NAME = r"/answer/(ship|character)/\d+"
_NAMELESS = re.compile(r'"?someone from entry [\d.]*\d"?')


def a_signed_number_is_a_change(difference):
    """`--hands +20` set the hands to 20, and `-1` was refused."""
    return _SIGNED.search(json.dumps([difference.call["args"], difference.call["with"]]))


def a_new_entry_says_where_it_leaves_things(difference):
    if difference.call["method"] != "record" or difference.path != "/answer/lines":
        return False
    kept = [line for line in difference.got if line in difference.was or not _NEWS.fullmatch(line)]
    return kept == difference.was


def a_session_is_found_as_it_was_recorded(difference):
    """After `session undo 1`, `--at session:1 --as-recorded` was refused."""
    asked, outcome = difference.call["with"], difference.call["outcome"]
    return (
        asked.get("as_recorded")
        and asked["at"] == "session:1"
        and outcome.get("message") == "The story has no session 1."
    )


def those_who_left_the_story_are_named(difference):
    """A printed command had "someone from entry 4" for a name, and so could not be typed."""
    was, got = difference.was, difference.got
    if not isinstance(was, str) or not isinstance(got, str) or not _NAMELESS.search(was):
        return False
    was, got = " ".join(was.split()), " ".join(got.split())
    around = (re.escape(part.replace('"', "")) for part in _NAMELESS.split(was))
    return re.fullmatch(r"[\w ]+".join(around), got.replace('"', ""))


def only_remedies_that_work_are_offered(difference):
    """Each is now tried before it is printed, and voiding is among them."""
    if difference.path == "/hint":
        return difference.was.startswith("It could stand with one of these edits")
    return re.search(r"/(impossible/\d+/(later_)?remedies|endings)(/\d+)?$", difference.path)


def a_hint_offers_the_turn_when_a_roll_must_wait_for_it(difference):
    return (
        difference.path in ("/hint", "/first/1")
        and re.sub(r"board roll \w+$", "turn", difference.was) == difference.got
    )


def a_printed_roll_leaves_out_a_loss_that_went_unused(difference):
    """Typed again, the `--lose` was refused."""
    was = difference.was
    return isinstance(was, str) and re.sub(r" --lose \w+", "", was) == difference.got


def two_victories_or_a_waiting_prize_get_a_warning(difference):
    return (
        difference.path == "/answer/notes"
        and difference.was == []
        and all(re.search("but the other side|wait in the chest", note) for note in difference.got)
    )


def an_amendment_keeps_everyone_who_they_were(difference):
    """Ids went by position, so people swapped histories. It takes arrivals on both sides."""
    if difference.call["method"] != "correct":
        return False
    outcome = difference.call["outcome"]
    if difference.path == "/stored" and '"ids":' in difference.got:  # even if it had been voided
        return True
    correction = outcome.get("answer") or outcome["preview"]
    return any(
        told["fate"] == "amended" and _arrivals(told["before"]) and _arrivals(told["after"])
        for told in (correction["told"] if correction else ())
    )


def a_crew_piece_has_no_purse_or_wounds(difference):
    """A character who was amended into one kept them."""
    correction = difference.now.get("answer") or difference.now.get("preview")
    return (
        difference.call["method"] == "correct"
        and correction
        and any("is a crew piece" in entry["cause"] for entry in correction["impossible"])
    )


def a_missing_amount_is_not_blamed_on_dice(difference):
    return difference.path == "/hint" and (
        difference.was.startswith("A correction rolls no dice")
        and "needs an AMOUNT" in difference.now["message"]
    )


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
    if not isinstance(difference.was, str):
        return False
    was = re.sub(r'( --outcome \w+)((?: --party (?:"[^"]*"|\S+))+)', r"\2\1", difference.was)
    return was == difference.got or those_who_left_the_story_are_named(difference._replace(was=was))


def _flat(table, prefix=""):
    found = {}
    for key, value in table.items():
        found |= (
            _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
        )
    return found


def changes_to_prizes_and_ransoms_are_reported_too(difference):
    return difference.path.endswith("/changes") and difference.was == [
        change for change in difference.got if change["kind"] not in ("prize", "captivity")
    ]


def an_undo_lists_the_same_changes_in_another_order(difference):
    """No mended fault, and no order was promised."""
    if difference.call["method"] != "undo" or not difference.path.startswith("/answer/changes/"):
        return False
    was, got = (each["answer"]["changes"] for each in (difference.call["outcome"], difference.now))
    return sorted(map(json.dumps, was)) == sorted(map(json.dumps, got))


def a_roster_warns_of_a_crew_piece_with_a_characters_name(difference):
    return (
        difference.path == "/answer/notes"
        and difference.was == []
        and all(note.startswith("A crew piece, and not the character") for note in difference.got)
    )


def _arrivals(lines):
    return [line for line in lines if re.search(" enters the books| joins ", line)]


def dice_line_up_under_a_name_that_is_now_known(difference):
    """They were set out beside "someone from entry 2", which is at least 20 columns wide."""
    was, got = difference.was, difference.got
    padded = isinstance(was, str) and re.fullmatch(r"  [\w ]{20,}  [\d\[].*", was)
    return padded and isinstance(got, str) and was.split() == got.split()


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
    dice_line_up_under_a_name_that_is_now_known,
    only_remedies_that_work_are_offered,
    a_hint_offers_the_turn_when_a_roll_must_wait_for_it,
    a_printed_roll_leaves_out_a_loss_that_went_unused,
    two_victories_or_a_waiting_prize_get_a_warning,
    an_amendment_keeps_everyone_who_they_were,
    a_crew_piece_has_no_purse_or_wounds,
    a_missing_amount_is_not_blamed_on_dice,
    a_hint_names_the_flag_for_the_missing_dice,
    added_rule_keys_are_listed,
    changes_to_prizes_and_ransoms_are_reported_too,
    a_printed_action_start_has_its_options_in_another_order,
    a_hint_names_the_ship_whose_action_to_end,
    an_undo_lists_the_same_changes_in_another_order,
    a_roster_warns_of_a_crew_piece_with_a_characters_name,
)
