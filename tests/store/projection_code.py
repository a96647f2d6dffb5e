"""Checksums of the code that turns a log into tables: every `evolve`, and all that it can reach.

`python -m tests.store.projection_code` writes them to the file that the projections' version is
made from. Docstrings, comments, layout and type hints count for nothing, and nor does code that no
replay can reach, such as a `decide` or a `tell`.
"""

import ast
import re
import zlib
from collections import defaultdict
from functools import cache

from tests.helpers import ROOT
from tracker import models
from tracker.engine.events import UPGRADES
from tracker.game.catalogue import EVENTS
from tracker.store import projections, shape, tables
from tracker.store.schema import projection_schema

COMMAND = "python -m tests.store.projection_code"
# What a rebuild starts from, or is handed.
ROOTS = (
    *EVENTS.values(),
    *UPGRADES.values(),
    *tables.KINDS.values(),
    projections.project,
    projections.Log,
    tables.Table,
)
NO_MEANING = ("annotation", "returns", "type_comment", "kind", "ctx")


def read_source(module):
    path = ROOT.joinpath(*module.split("."))
    files = (path.with_suffix(".py"), path / "__init__.py")
    return next((file.read_text(encoding="utf-8") for file in files if file.exists()), "")


def meaningful(node):
    """A node and those below it, each with its plain values. They are the same on every Python."""
    if isinstance(node, ast.Raise):  # its wording fills no table
        yield node, []
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        fields = [(name, value) for name, value in ast.iter_fields(node) if name not in NO_MEANING]
        parts = [
            (name, part)
            for name, value in fields
            for part in (value if isinstance(value, list) else [value])
            if part is not None
        ]
        below = [(name, list(meaningful(p))) for name, p in parts if isinstance(p, ast.AST)]
        plain = [part for part in parts if not isinstance(part[1], ast.AST)]
        yield node, plain + [name for name, nodes in below if nodes]
        for _, nodes in below:
            yield from nodes


class Reach:
    """Follows names through imports. A method counts if anything reached uses its name."""

    def __init__(self, read):
        self.read = read
        self.definitions = cache(self._definitions)
        self.reached = defaultdict(dict)  # by module and name: the code, as text
        self.seen = set()
        self.methods = []  # of the classes reached, and not yet known to be used
        # A column takes the property of its name.
        columns = (c.name for t in models.Entry.metadata.tables.values() for c in t.columns)
        self.attributes = {"evolve", "rows", *columns}

    def _definitions(self, module):
        """For each name in a module, the statements that bind or change it."""
        found = defaultdict(list)
        statements = ast.parse(self.read(module)).body
        for node in statements:
            if isinstance(node, ast.If):
                statements += node.orelse  # the other branch is for type checkers
            elif isinstance(node, ast.FunctionDef | ast.ClassDef):
                found[node.name].append(node)
            elif isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    found[alias.asname or alias.name].append((node.module, alias.name))
            elif isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign):
                for target in getattr(node, "targets", None) or [node.target]:
                    for name in (n.id for n in ast.walk(target) if isinstance(n, ast.Name)):
                        found[name].append(node)
        return found

    def follow(self, module, name):
        if (module, name) in self.seen or module.partition(".")[0] != "tracker":
            return
        self.seen.add((module, name))
        for node in self.definitions(module).get(name, ()):
            if isinstance(node, tuple):
                self.follow(*node)
            elif isinstance(node, ast.ClassDef):
                methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
                self.methods += [(module, name, method) for method in methods]
                rest = [each for each in node.body if each not in methods]
                self.take(module, name, *node.bases, *node.keywords, *rest)
            else:
                self.take(module, name, node)

    def take(self, module, name, *nodes):
        found = [each for node in nodes for each in meaningful(node)]
        text = repr([(type(node).__name__, values) for node, values in found])
        self.reached[module][name] = self.reached[module].get(name, "") + text
        for node, _ in found:
            if isinstance(node, ast.Name):
                self.follow(module, node.id)
            elif isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    self.follow(node.module, alias.name)
            elif isinstance(node, ast.Attribute):
                self.attributes.add(node.attr)
                for source in self.definitions(module).get(getattr(node.value, "id", ""), ()):
                    if isinstance(source, tuple):  # it may be a module, as in `names.register`
                        self.follow(".".join(source), node.attr)

    def run(self):
        for root in ROOTS:
            self.follow(root.__module__, root.__name__)
        while used := [
            each
            for each in self.methods
            if each[2].name in self.attributes or each[2].name.startswith("__")
        ]:
            self.methods = [each for each in self.methods if each not in used]
            for module, owner, method in used:
                self.take(module, f"{owner}.{method.name}", method)
        return self.reached


def checksums(read=read_source):
    """A line for each module, so that a failure says where to look, and changes merge."""
    code = {module: repr(sorted(parts.items())) for module, parts in Reach(read).run().items()}
    code[models.__name__] = " ".join(re.sub("--.*", "", "\n".join(projection_schema())).split())
    return [f"{module} {zlib.crc32(code[module].encode()):08x}" for module in sorted(code)]


if __name__ == "__main__":
    lines = [f"# Written by `{COMMAND}`.", *checksums()]
    shape.CHECKSUMS.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
