"""Calls on a campaign, and their outcomes, as plain data. This runs on any release."""

import json
from datetime import UTC, datetime
from pathlib import Path

from tracker import TrackerError

PUBLIC_ERRORS = ("NeedsConsent", "Refusal", "FileProblem")


def clock():
    """With the time fixed, two logs of the same bytes have the same hashes too."""
    return datetime(2000, 1, 1, tzinfo=UTC)


def as_json(value):
    return json.loads(json.dumps(value))


def outcome_of(campaign, call):
    """Make the call in the current folder. A query or a write gives an answer or an error."""
    for name, text in call.get("files", {}).items():
        Path(name).write_text(text, encoding="utf-8")
    try:
        return {"answer": as_json(getattr(campaign, call["method"])(*call["args"], **call["with"]))}
    except TrackerError as error:
        public = (kind.__name__ for kind in type(error).__mro__ if kind.__name__ in PUBLIC_ERRORS)
        return {
            "error": next(public),
            "message": error.message,
            "hint": error.hint,
            "first": list(getattr(error, "first", ())),
            "preview": as_json(getattr(error, "preview", None)),
        }
