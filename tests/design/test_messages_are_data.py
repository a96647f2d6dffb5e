"""Below the front ends nothing spells a flag or a command line, and no page reads prose."""

import ast
import re
from pathlib import Path

import pytest

import tracker

ROOT = Path(tracker.__file__).parent
A_TERMINAL_WORD = re.compile(r"(?<![\w-])--[a-z]|(?<![\w-])tracker [a-z]|\bTRACKER_[A-Z]+\W")
MAKE_MESSAGES = {"message", "Message", "either", "joined", "any_of", "reading"}
SPELL_FOR_A_TERMINAL = {"flag", "spell_advice"}
READ_TEXT = {"startswith", "endswith", "partition", "split", "replace", "match", "search", "sub"}
PROSE = re.compile(r"\.(message|worded|hint|in_full)\b|\bnote\b|\[.(command|cause|way_back).\]")


def called(node):
    function = getattr(node, "func", None)
    return getattr(function, "id", None) or getattr(function, "attr", None)


def has_help(node):
    """Whether its docstring is the help of a command or a query."""
    tagged = any(each.arg == "tag" for each in getattr(node, "keywords", ()))
    return tagged or any(called(each) == "query" for each in getattr(node, "decorator_list", ()))


def exempt(tree):
    """Comments for developers, examples of usage, and the terminal's half of `either`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and not has_help(node):
            yield from (each.value for each in node.body[:1] if isinstance(each, ast.Expr))
        match node:
            case ast.Assign(targets=[ast.Name("examples")]) | ast.keyword("examples"):
                yield from ast.walk(node)
            case ast.Call(ast.Name("query")):
                yield from node.args
            case ast.Call(ast.Name("declare"), [_, _, examples, *_]):
                yield from ast.walk(examples)
            case ast.Call(ast.Name("either")):
                yield node.args[0]


def spelt_for_a_terminal(source):
    tree = ast.parse(source)
    allowed = set(exempt(tree))
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            found = node not in allowed and A_TERMINAL_WORD.search(node.value)
        elif isinstance(node, ast.FormattedValue):  # which keeps the spelling and loses the parts
            found = called(node.value) in MAKE_MESSAGES or ast.unparse(node).endswith(".hint}")
        elif not isinstance(node, ast.Call):
            continue
        elif called(node) in ("message", "either"):  # users' text must never be a template
            found = not all(isinstance(each, ast.Constant) for each in node.args[:1])
            found &= "cleandoc" not in ast.unparse(node)
        else:
            found = called(node) in SPELL_FOR_A_TERMINAL
        if found:
            yield ast.unparse(node)


def prose_read(source):
    for node in ast.walk(ast.parse(source)):
        searches = isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn)
        if searches and PROSE.search(ast.unparse(node.comparators[0])):
            yield ast.unparse(node)
        if (
            isinstance(node, ast.Call)
            and called(node) in READ_TEXT
            and PROSE.search(ast.unparse(node))
        ):
            yield ast.unparse(node)


def prose_read_by_template(source):
    prose = r"(?:\bnote|\.message|\.worded|\.hint|\.cause)"
    reads = rf"{prose}(?:\|replace|\.(?:{'|'.join(READ_TEXT)})\b)|(?<!for \w)\(\) in \w+{prose}"
    return re.findall(reads, source)


def found_in(paths, check):
    return [f"{path.name}: {each}" for path in paths for each in check(path.read_text("utf-8"))]


def test_nothing_below_the_front_ends_spells_a_flag_or_a_command_line():
    spellers = ("cli", "web", "presentation", "errors.py")
    below = [path for path in ROOT.rglob("*.py") if path.relative_to(ROOT).parts[0] not in spellers]
    found = found_in(below, spelt_for_a_terminal)
    found.remove("inputs.py: flag(self.name)")  # `Input.shown_as`, which is for terminals
    assert not found, "\n".join(found)


def test_no_page_reads_a_message_or_a_command_line():
    assert found_in((ROOT / "web").rglob("*.py"), prose_read) == []
    assert found_in((ROOT / "web").rglob("*.html"), prose_read_by_template) == []


@pytest.mark.parametrize(
    ("check", "source"),
    [
        (spelt_for_a_terminal, 'Refusal("No.", "Add --ship.")'),
        (spelt_for_a_terminal, 'Refusal(f"{name} needs: tracker ship add")'),
        (spelt_for_a_terminal, 'class A(Command, tag="a"):\n  "With --lent, now."'),
        (spelt_for_a_terminal, "f\"Warning: {message('Add {ship}.')}\""),
        (spelt_for_a_terminal, 'message(f"{name} needs {{ship}}.")'),
        (spelt_for_a_terminal, '"Add " + flag(name)'),
        (prose_read, 're.match("Entry", error.message)'),
        (prose_read, '"rolls no dice" in error.hint'),
        (prose_read, 'task["command"].split()'),
        (prose_read_by_template, '{{ note|replace("tracker undo", "") }}'),
        (prose_read_by_template, "{% if typed.date.strip() in refusal.message %}"),
    ],
)
def test_each_check_can_fail(check, source):
    assert list(check(source))
