"""How each query's answer is shown to people."""

from collections.abc import Callable
from typing import Any

from tracker.cli.output import Out
from tracker.queries import views


def view_for(query: str) -> Callable[[Out, Any], None]:
    return lambda out, answer: (views.view_for(query) or Out.json)(out, answer)
