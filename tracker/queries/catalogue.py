"""Every query by name, and putting one to a view. Those here span several subjects."""

from collections.abc import Mapping
from functools import partial
from importlib import import_module
from pkgutil import iter_modules

from tracker import queries
from tracker.engine.inputs import Input, Switch
from tracker.errors import Refusal, blaming
from tracker.game import subjects
from tracker.presentation.messages import Mention, message
from tracker.queries.declaring import QUERIES as QUERIES
from tracker.queries.declaring import Query
from tracker.queries.view import View
from tracker.support.text import shown, true_or_false

subjects.load("queries")
for _module in iter_modules(queries.__path__, f"{queries.__name__}."):
    import_module(_module.name)


def _refused_alone(wanted: Input, value: object, view: View, refusal: Refusal) -> bool:
    try:
        wanted.kind.read(view.resolver, value)
    except Refusal as own:
        return own.message == refusal.message
    return False


def _answer(query: Query, view: View, /, **args: object) -> object:
    """A query reads its own arguments, so the one at fault is found by reading each again."""
    try:
        return query.answer(view, **args)
    except Refusal as refusal:
        given = [each for each in query.declaration.inputs if args.get(each.name) is not None]
        if not refusal.about:
            if len(given) > 1:
                given = [one for one in given if _refused_alone(one, args[one.name], view, refusal)]
            refusal.about = given[0].name if given else None
        raise


def checked_query(name: str, args: Mapping[str, object]) -> Query:
    """The query of that name, if these are arguments that it takes."""
    if name not in QUERIES:
        raise Refusal(f"{shown(name)} is not a query.", f"Choose from: {', '.join(QUERIES)}.")
    query = QUERIES[name]
    inputs = {each.name: each for each in query.declaration.inputs}
    for key, value in args.items():
        if key not in inputs:
            raise Refusal(message("{} takes no {}.", name, Mention(key)))
        if isinstance(inputs[key].kind, Switch):
            with blaming(key):
                true_or_false(value, key)
    for each in inputs.values():
        if each.required and each.name not in args:
            raise Refusal(f"{name} needs the argument {each.name}.", about=each.name)
    return query._replace(answer=partial(_answer, query))
