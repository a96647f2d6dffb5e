"""How each query's answer is shown to people. A renderer is imported only when it is used."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from tracker.cli.output import Out

View = Callable[[Out, Any], None]

# By the query's name: MODULE.FUNCTION in `render`.
VIEWS = {
    "account list": "prizes.accounts",
    "action list": "fights.actions",
    "action show": "fights.action",
    "audit": "awards.audit",
    "board list": "fights.boardings",
    "board show": "fights.boarding",
    "character list": "careers.characters",
    "character show": "careers.character",
    "debt list": "holdings.debts",
    "deed list": "awards.deeds",
    "diff": "corrections.diff",
    "goods list": "holdings.goods",
    "log": "entries.log",
    "odds action": "odds.action",
    "odds board": "odds.board",
    "prisoner list": "careers.prisoners",
    "prize list": "money.divisions",
    "prize pending": "prizes.prizes",
    "prize show": "money.division",
    "purse show": "money.purse",
    "replay": "replay.whole",
    "rules show": "voyage.rules",
    "session list": "voyage.sessions",
    "session show": "voyage.session",
    "ship list": "ships.ships",
    "ship show": "ships.ship",
    "show": "entries.show",
    "standings": "holdings.standings",
    "status": "voyage.status",
    "why": "entries.why",
}


def view_for(query: str) -> View:
    """A query that has no view yet is shown as JSON."""
    if query not in VIEWS:
        return Out.json
    module, function = VIEWS[query].split(".")
    view: View = getattr(import_module(f"tracker.cli.render.{module}"), function)
    return view
