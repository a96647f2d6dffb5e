"""Every query by name, and putting one to a view. Those here span several subjects."""

from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules

from tracker import queries
from tracker.engine.inputs import Switch
from tracker.errors import Refusal
from tracker.game import subjects
from tracker.presentation.suggestions import flag
from tracker.queries.declaring import QUERIES as QUERIES
from tracker.queries.declaring import Query
from tracker.support.text import shown, true_or_false

subjects.load("queries")
for _module in iter_modules(queries.__path__, f"{queries.__name__}."):
    import_module(_module.name)


def checked_query(name: str, args: Mapping[str, object]) -> Query:
    """The query of that name, if these are arguments that it takes."""
    if name not in QUERIES:
        raise Refusal(f"{shown(name)} is not a query.", f"Choose from: {', '.join(QUERIES)}.")
    inputs = {each.name: each for each in QUERIES[name].declaration.inputs}
    for key, value in args.items():
        if key not in inputs:
            raise Refusal(f"{name} takes no {flag(key)}.")
        if isinstance(inputs[key].kind, Switch):
            true_or_false(value, key)
    for each in inputs.values():
        if each.required and each.name not in args:
            raise Refusal(f"{name} needs the argument {each.name}.")
    return QUERIES[name]
