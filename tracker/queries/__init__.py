"""Questions about a campaign. Each takes a `View` and gives the value that `--json` prints."""

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Any

from tracker.errors import Refusal
from tracker.text import shown, switch

_QUERIES = {
    "status": "status.status",
    "agenda": "status.agenda",
    "names": "status.names",
    "session list": "voyage.sessions",
    "session show": "voyage.session",
    "rules show": "voyage.rules",
    "rules export": "voyage.rules_export",
    "ship show": "ships.ship",
    "ship list": "ships.ships",
    "board show": "fights.boarding",
    "board list": "fights.boardings",
    "action show": "fights.action",
    "action list": "fights.actions",
    "character show": "careers.character",
    "character list": "careers.characters",
    "prisoner list": "careers.prisoners",
    "deed list": "awards.deeds",
    "audit": "awards.audit",
    "prize show": "money.division",
    "prize list": "money.divisions",
    "purse show": "money.purse",
    "ledger": "money.ledger",
    "why": "why.why",
    "log": "log.log",
    "show": "entries.show",
    "replay": "replay.replay",
    "chronicle": "chronicle.chronicle",
    "diff": "changes.diff",
    "odds board": "odds.board",
    "odds action": "odds.action",
}


def query_named(name: str) -> Callable[..., Any]:
    """Only the module that answers it is loaded."""
    if name not in _QUERIES:
        raise Refusal(f"{shown(name)} is not a query.", f"Choose from: {', '.join(_QUERIES)}.")
    module, function = _QUERIES[name].split(".")
    answer = getattr(import_module(f"{__name__}.{module}"), function)

    @wraps(answer)
    def checked(view: Any, /, **args: Any) -> Any:
        switch(view.as_recorded, "as_recorded")
        for key, value in args.items():
            if answer.__annotations__.get(key) is bool:
                switch(value, key)
        return answer(view, **args)

    return checked
