"""Undo, corrections and their previews."""

from tracker.cli.output import Json, Out
from tracker.queries.entries import some_entries
from tracker.text import plural

_MOST_SUBJECTS = 40


def _changes(out: Out, changes: list[Json], most: int | None = _MOST_SUBJECTS) -> None:
    for change in changes[:most]:
        out.say(change["name"], "title", "  ")
        for field in change["fields"]:
            out.say(field["text"], lead="    ")
    if most and changes[most:]:
        out.say(f"  And {len(changes) - most:,} more; --json lists them all.", "quiet")


def diff(out: Out, answer: Json) -> None:
    span = f"From {answer['from']} to {answer['to'] or 'now'}"
    out.say(f"{span}:" if answer["changes"] else f"{span}, nothing changed.")
    _changes(out, answer["changes"], None)


def stepped(out: Out, result: Json) -> None:
    out.entry(result["entry"], result["lines"])
    for entry in result.get("undone") or result["redone"]:
        out.entry(entry["entry"], entry["lines"], "quiet", indent=5)
    if result["changes"]:
        out.heading("So now:")
        _changes(out, result["changes"])


def _revision(out: Out, told: Json, written: bool) -> None:
    out.entry(told["entry"], [f"{'is' if written else 'would be'} {told['fate']}."], "title")
    before, after = told["before"], told["after"]
    if told["fate"] == "recomputed" or len(before) > 5:
        before, after = [x for x in before if x not in after], [x for x in after if x not in before]
    for lead, lines, style in (("  was", before, "quiet"), ("  now", after, "")):
        for index, line in enumerate(lines):
            out.say(line, style, f"{'' if index else lead:<7}", "quiet")


def _impossible(out: Out, result: Json) -> None:
    out.heading(
        f"{plural(len(result['dropped']), 'later entry', 'later entries')} can no longer stand:"
    )
    for group in result["impossible"]:
        out.entry(group["entry"], group["lines"][:1], "quiet")
        out.say(group["cause"], "warning", "     ")
        if group["following"]:
            out.say(f"With it: {some_entries(group['following'])}.", lead="     ")


def _remedies(out: Out, result: Json) -> None:
    if not (mended := result["mended"]):
        return
    out.heading("To save what follows, add what fits to the same correction:")
    out.command(mended["command"])
    out.say("where FILE holds these lines, with each <blank> filled in:", "quiet")
    for line in mended["lines"]:
        out.command(line, indent=4)
    if result["endings"]:
        out.say("If a boarding still does not end, add its capture or its call-off:", "quiet")
        for line in result["endings"]:
            out.command(line, indent=4)
    elif not mended["complete"]:
        out.say("The entries after those may need the like.", "quiet")


def _still_dropped(out: Out, result: Json) -> None:
    out.gap()
    out.say(f"Dropped earlier, and still out: {some_entries(result['still_dropped'])}.", "warning")
    if result["entry"] is None:
        out.say("To bring them back too, add their numbers to the restore.", "quiet")
    elif result["way_back"]:
        out.say("To bring back those that can stand:", "quiet")
        out.command(result["way_back"])
    else:
        out.say("To see them: tracker log --all", "quiet")


def preview(out: Out, result: Json) -> None:
    for told in result["told"]:
        _revision(out, told, result["entry"] is not None)
    if untold := len(result["edited"]) + len(result["recomputed"]) - len(result["told"]):
        out.say(f"And {plural(untold, 'more entry', 'more entries')}.", "quiet")
    if result["dropped"]:
        _impossible(out, result)
    out.heading("Who gains and loses:" if result["changes"] else "Nobody gains or loses by it.")
    _changes(out, result["changes"])
    if result["still_dropped"]:
        _still_dropped(out, result)
    if result["entry"] is None:
        _remedies(out, result)
    out.gap()


def made(out: Out, result: Json) -> None:
    preview(out, result)
    if result["entry"] is None:
        needs = f" It will need {' and '.join(result['needs'])}." * bool(result["needs"])
        out.say(f"This was a dry run: nothing was written.{needs}", "warning")
    else:
        out.entry(result["entry"], result["lines"])
