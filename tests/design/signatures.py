"""Write the stub that tells type checkers what each query answers with."""

import re
from inspect import formatannotation
from typing import get_type_hints

from tests.helpers import ROOT
from tracker.queries.catalogue import QUERIES

COMMAND = "python -m tests.design.signatures"
STUB = ROOT / "tracker/queries/signatures.pyi"
HEAD = f"""\
# What each query answers with, so that a type checker knows the keys of `Campaign.ask`'s result.
# Written by `{COMMAND}`.
# ruff: noqa: E501, I001
# fmt: off

from typing import Any, Literal, overload

"""
OVERLOAD = "    @overload\n    def ask(self, query: {}, /, **args: Any) -> {}: ...\n"


def stub():
    overloads = "".join(
        OVERLOAD.format(f'Literal["{name}"]', formatannotation(get_type_hints(answer)["return"]))
        for name, answer in sorted((name, each.answer) for name, each in QUERIES.items())
    )
    modules = sorted(set(re.findall(r"(tracker[\w.]*)\.\w+", overloads)))
    imports = "".join(f"import {module}\n" for module in modules)
    return f"{HEAD}{imports}\nclass Asking:\n{overloads}{OVERLOAD.format('str', 'Any')}"


if __name__ == "__main__":
    STUB.write_text(stub(), encoding="utf-8", newline="\n")
