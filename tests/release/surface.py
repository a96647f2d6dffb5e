"""Usage: RELEASED_PYTHON surface.py FILE

What a release offers by name: its commands and flags, Python's calls and keywords, and its tables.
"""

import inspect
import json
import sys
from pathlib import Path

from sqlmodel import SQLModel

import tracker
from tracker import models


def _keywords(call):
    """Those that can be given by position come first, in their order."""
    return [f"{each.name} {each.kind.name}" for each in inspect.signature(call).parameters.values()]


def surface(declared):
    calls = inspect.getmembers(tracker.Campaign, callable)
    tables = inspect.getmembers(models, lambda each: hasattr(each, "__tablename__"))
    return {
        "exports": {"tracker": sorted(tracker.__all__)},
        "commands": {
            name: [
                f"{each.name} {'ARGUMENT' if each.positional else each.shown_as}" for each in inputs
            ]
            for name, inputs in ((name, each.inputs) for name, each in declared.items())
        },
        "calls": {name: _keywords(call) for name, call in calls if not name.startswith("_")},
        "tables": {
            f"{name} {table.__tablename__}": list(table.model_fields)
            for name, table in tables
            if table is not SQLModel and not name.startswith("_")
        },
    }


if __name__ == "__main__":
    from spelling import DECLARED

    Path(sys.argv[1]).write_text(json.dumps(surface(DECLARED), indent=1) + "\n", encoding="utf-8")
