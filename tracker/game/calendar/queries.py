"""Game sessions, and the rules in force."""

from typing import TypedDict

from tracker.engine.inputs import EVERYONE, argument, option
from tracker.engine.kinds import ByNumber
from tracker.game.calendar.records import Session
from tracker.history.places import Key, public
from tracker.queries.declaring import query
from tracker.queries.entries import EntryJson, step_json
from tracker.queries.view import View
from tracker.rules.abilities import unset_keys
from tracker.rules.rule_files import rules_toml
from tracker.rules.rulebook import Values

SESSION = ByNumber(Session)
ONE_SESSION = option("session", SESSION, "Only this game session.")


class SessionJson(TypedDict):
    number: int
    title: str | None
    date: str | None
    open: bool
    first_entry: Key
    entries: list[EntryJson]


def _session(view: View, session: Session, with_entries: bool) -> SessionJson:
    steps = view.steps_of(session) if with_entries else ()
    return {
        "number": session.number,
        "title": session.title,
        "date": session.date,
        "open": session.open,
        "first_entry": public(session.first_entry),
        "entries": [step_json(view, step) for step in steps if not step.removed],
    }


@query("session list", "session list", recent=0, title="See the sessions", open_to=EVERYONE)
def sessions(view: View) -> list[SessionJson]:
    """List the game sessions."""
    return [_session(view, each, view.recent is None) for each in view.state.select(Session)]


@query(
    "session show",
    "session show 2",
    inputs=(argument("number", SESSION, "Default: the latest.", required=False, title="Session"),),
    title="See a session",
    open_to=EVERYONE,
)
def session(view: View, number: object = None) -> SessionJson:
    """Tell one game session."""
    return _session(view, view.session(number or view.header.last_session or 1), with_entries=True)


class RulesJson(TypedDict):
    rules: Values
    stand_ins: list[str]
    unset: list[str]  # switches for abilities, which count as true and as stand-ins


class RulesExportJson(TypedDict):
    toml: str


@query("rules show", "rules show", title="See the rules", open_to=EVERYONE)
def rules(view: View) -> RulesJson:
    """List the rules in force, with stand-ins marked."""
    return {
        "rules": dict(view.rules.values),
        "stand_ins": list(view.rules.stand_ins),
        "unset": unset_keys(view.rules),
    }


@query(
    "rules export", "rules export --output house.toml", title="Download the rules", open_to=EVERYONE
)
def rules_export(view: View) -> RulesExportJson:
    """Write the rules in force as TOML, to edit and load."""
    return {"toml": rules_toml(view.rules)}
