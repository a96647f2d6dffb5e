"""Declaring a query: its function's docstring is the help, and its parameters are the inputs."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from tracker.engine.inputs import Declaration, Input, Seats, declare

F = TypeVar("F", bound=Callable[..., Any])


class Query(NamedTuple):
    declaration: Declaration  # with no examples, it is for programs and has no command
    answer: Callable[..., Any]
    recent: int | None  # how many rows of each history people see unless they ask for all


QUERIES: dict[str, Query] = {}  # whole once `catalogue` is imported


def query(
    name: str,
    *examples: str,
    inputs: tuple[Input, ...] = (),
    recent: int | None = None,
    title: str = "",
    synonyms: tuple[str, ...] = (),
    open_to: Seats = (),
) -> Callable[[F], F]:
    def register(answer: F) -> F:
        declared = declare(name, answer.__doc__, examples, inputs, title, synonyms, open_to)
        QUERIES[name] = Query(declared, answer, recent)
        return answer

    return register
