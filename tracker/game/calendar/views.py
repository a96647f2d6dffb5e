"""Game sessions and the rules as people read them."""

from itertools import groupby

from tracker.game.calendar.queries import RulesJson, SessionJson
from tracker.presentation.columns import Column, Listing, Page, Writer, shows
from tracker.presentation.suggestions import Blank, suggest, tip
from tracker.queries.views.history import log
from tracker.queries.views.phrases import facts
from tracker.rules.rulebook import MARK, setting

SESSIONS = Listing(
    query="session list",
    columns=(
        Column("number", "Session", "number", link=lambda night: Page("session", night["number"])),
        Column("date", "Date", "date"),
        Column("first_entry", "From", words=lambda night: f"#{night['first_entry']}"),
        Column(
            "title",
            "Title",
            words=lambda night: facts(night["title"], night["open"] and "still open"),
        ),
        Column("seal", "Seal", optional=True),
    ),
    empty="There is no game session yet.",
    to_begin=tip("To start one", "session start"),
    actions=lambda night: [tip("Take it back", "session undo", night["number"])],
    chronological=True,
)


@shows("session show", page=lambda night, _: Page("session", night["number"]))
def session(out: Writer, found: SessionJson) -> None:
    log(out, found["entries"])
    if found["seal"]:
        out.gap()
        out.say(f"Seal: {found['seal']}")


def _section(key: str) -> list[str]:
    """Rules are grouped by their first word, and the many for actions by their first two."""
    words = key.split(".")
    return words[:2] if words[0] == "action" else words[:1]


def _rule_lines(key: str, value: object) -> list[str]:
    """The articles' steps and classes get a line each."""
    if value and isinstance(value, dict):
        return [f"{key}:", *(f"  {name} = {setting(terms)}" for name, terms in value.items())]
    if value and isinstance(value, list) and isinstance(value[0], dict):
        return [f"{key}:", *(f"  {setting(step)}" for step in value)]
    return [f"{key} = {setting(value)}"]


@shows("rules show")
def rules(out: Writer, answer: RulesJson) -> None:
    stand_ins = set(answer["stand_ins"])
    for _, keys in groupby(answer["rules"], _section):
        out.gap()
        for key in keys:
            for line in _rule_lines(key, answer["rules"][key]):
                out.say(f"{line} {MARK}" if key in stand_ins else line)
    if answer["unset"]:
        out.gap()
    for key in answer["unset"]:
        out.say(f"{key} = true {MARK}")
    out.gap()
    out.say(
        f"{MARK} A stand-in: our sources do not give it. It loses the mark once you set it:",
        "quiet",
    )
    out.command(suggest("rules set", Blank("KEY=VALUE")))
