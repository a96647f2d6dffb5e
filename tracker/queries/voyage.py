"""Game sessions and the rules in force."""

from tracker.domain.records import Session
from tracker.history.places import key_of, public
from tracker.queries.entries import step_json
from tracker.queries.view import Json, View
from tracker.rules.rule_files import rules_toml


def _session(view: View, session: Session, told: bool) -> Json:
    steps = (step for step in view.steps_of(session) if not step.removed) if told else ()
    return {
        "number": session.number,
        "title": session.title,
        "date": session.date,
        "open": session.end is None,
        "first_entry": public(key_of(session.start)),
        "entries": [step_json(view, step) for step in steps],
    }


def session(view: View, number: object = None) -> Json:
    return _session(view, view.session(number or view.book.last_session or 1), told=True)


def sessions(view: View) -> list[Json]:
    return [_session(view, each, view.recent is None) for each in view.state.select(Session)]


def rules(view: View) -> Json:
    return {"rules": view.rules.values, "stand_ins": list(view.rules.stand_ins)}


def rules_export(view: View) -> Json:
    return {"toml": rules_toml(view.rules)}
