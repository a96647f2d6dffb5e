"""What has changed on purpose since release 85d6b2b. Each names the fault that it mends."""

import csv
import json
import re

from tests.release.pins import pinned

_NEW_STAND_IN = "boarding.kill_all_crew"
_ABOUT_CORRECTIONS = re.compile(r"/(corrections|corrected|revised|versions)(/|$)")


def _lines(value):
    return value.split("\n") if isinstance(value, str) else value


def _without(lines, pattern):
    return [line for line in lines if not (isinstance(line, str) and re.search(pattern, line))]


def kill_all_crew_is_marked_as_a_stand_in(difference):
    """Its source only muses on it."""
    was, got = _lines(difference.was), _lines(difference.got)
    if not isinstance(got, list) or not any("kill_all_crew" in str(line) for line in got):
        return False
    kept = _without(got, rf'^\s*"?{_NEW_STAND_IN}"?,?$')
    return was == [re.sub(r"(?<=kill_all_crew = true)(  #)? †", "", str(line)) for line in kept]


def a_rules_file_that_sets_kill_all_crew_takes_its_mark_off(difference):
    """As with any stand-in. The file is one that the release exported, with no mark on it."""
    if difference.command != "rules load" or not isinstance(difference.got, str):
        return False
    stored = difference.got.replace(f'{{"{_NEW_STAND_IN}":true}}', "{}").partition('"hash"')[0]
    told = difference.got.replace(f"{_NEW_STAND_IN} = true", "as they were")
    return difference.was.partition('"hash"')[0] in (stored, told)


@pinned
def dice_alone_claim_no_result(difference):
    """A ram or a shot with dice was logged as a miss, though nobody had said so."""
    words = difference.call.get("words", ())
    return (
        difference.command in ("ship ram", "ship shoot")
        and "--dice" in words
        and not {"--masts", "--hits", "--crew"} & set(words)
        and re.search("attack_unreported|the result is not recorded", str(difference.got))
    )


def a_change_from_or_to_nothing_is_put_in_words(difference):
    """It read "captured by none -> Wolf"."""
    was, got = difference.was, difference.got
    return isinstance(was, str) and got == _in_words(was)


def _in_words(line):
    line = re.sub(r"(\w+ by) none -> ", r"\1 ", line)
    return re.sub(r"(\w+ by .+) -> none$", r"no longer \1", line)


def reworded(changes):
    def told(fields):
        return [field | {"text": _in_words(field["text"])} for field in fields]

    return [change | {"fields": told(change["fields"])} for change in changes]


@pinned
def a_debt_made_and_settled_between_two_points_is_no_change(difference):
    """It was said to enter the books, though nothing was owed at either point."""
    was, got = difference.was, difference.got
    if difference.path.endswith("/changes"):
        was = reworded(was)
        gone = [change for change in was if change not in got]
        only_arrivals = all(
            change["kind"] == "debt" and [each["field"] for each in change["fields"]] == ["exists"]
            for change in gone
        )
        return gone and only_arrivals and [change for change in was if change not in gone] == got
    if difference.path != "/stdout" or difference.command not in ("undo", "redo", "diff"):
        return False
    arrival = r"(?m)^  .+'s debt to .+\n    (enters|leaves) the books\n"
    told = ("".join(f"{_in_words(line)}\n" for line in lines) for lines in (was, got))
    return len({re.sub(arrival, "", text) for text in told}) == 1


@pinned
def a_dropped_entry_is_listed_with_the_arrival_of_someone_it_names(difference):
    """No mended fault. An entry that needs two dropped ones goes with the first that it reads.

    A correction looks up people and accounts first, to see whether their ids have changed. The
    same entries are dropped, for the same causes.
    """
    if difference.command == "amend" and difference.path == "/stdout":
        return any(line.strip().startswith("With it:") for line in difference.was)
    found = re.fullmatch(r"/(answer|preview)/impossible/\d+/following", difference.path)
    if not found:
        return False
    was, got = (
        sorted(str(entry) for one in each[found[1]]["impossible"] for entry in one["following"])
        for each in (difference.call["outcome"], difference.now)
    )
    return was == got


def a_roster_brings_maimings_back(difference):
    """Importing an exported workbook lost them, and whether they had been paid for."""
    was, got = difference.was, difference.got
    if re.fullmatch(r"(/answer)?/columns/\d+/fields", difference.path):
        return [field for field in got if "maimings" not in field] == was
    if re.search(r"/Careers/\d+$", difference.path):
        column = _careers(difference.now)[0].index("unpaid_maimings")
        return [*got[:column], *got[column + 1 :]] == was
    if difference.command == "export careers" and re.fullmatch(r"/stdout/\d+", difference.path):
        headings, was, got = csv.reader([difference.now["stdout"][0], was, got])
        column = headings.index("unpaid_maimings")
        return [*got[:column], *got[column + 1 :]] == was
    return False


def _careers(outcome):
    return (outcome.get("answer") or outcome["wrote"]["books.xlsx"])["Careers"]


@pinned
def a_viewers_history_keeps_what_is_secret_today(difference):
    """Former versions, reasons and undone entries gave secrets away.

    It takes a viewer, a question about what the books once said, and an undo or a correction
    that concerned a secret.
    """
    asked = difference.call["with"]
    looks_back = asked.get("as_recorded") or asked.get("all") or difference.command == "show"
    return (
        asked.get("seen_by")
        and (looks_back or _ABOUT_CORRECTIONS.search(difference.path))
        and _a_secret_was_corrected(difference.log)
    )


def _a_secret_was_corrected(log):
    secret = {
        number
        for number, line in enumerate(log, 1)
        if re.search("kept_secret|secret_revealed", line)
    }
    for entry in map(json.loads, log):
        if entry["kind"] != "game":
            concerned = (event.get("entry") or event["place"][0] for event in entry["events"])
            if secret & {entry["entry"], *concerned}:
                return True
    return False


ALLOWANCES = (
    kill_all_crew_is_marked_as_a_stand_in,
    a_rules_file_that_sets_kill_all_crew_takes_its_mark_off,
    dice_alone_claim_no_result,
    a_change_from_or_to_nothing_is_put_in_words,
    a_debt_made_and_settled_between_two_points_is_no_change,
    a_dropped_entry_is_listed_with_the_arrival_of_someone_it_names,
    a_roster_brings_maimings_back,
    a_viewers_history_keeps_what_is_secret_today,
)
