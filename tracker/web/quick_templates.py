"""Jinja, with short cuts for what a chronicle does a million times. The HTML is the same.

Jinja spends most of its time on looking for an attribute before a dict's key, on wrapping each
value that it writes in `Markup`, and on finding out what kind of thing a macro is.
"""

import pickle
from collections.abc import Callable, Mapping, MutableMapping
from functools import lru_cache
from types import FunctionType, MethodType
from typing import Any

from jinja2 import Environment, Template, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.environment import TemplateModule
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

from tracker.presentation.messages import Message, for_a_page

_DICT_ATTRIBUTES = frozenset(dir(dict))
_MOST_REMEMBERED = 4_000


class Remembered:
    """A macro that is drawn once for each set of arguments. It must read nothing else."""

    def __init__(self, macro: Callable[..., str]) -> None:
        self._macro = macro
        self._drawn: dict[bytes, str] = {}

    def __call__(self, *args: object, **named: object) -> str:
        key = pickle.dumps((args, named))  # since a list has no hash, and `repr` is slow
        if (html := self._drawn.get(key)) is None:
            if len(self._drawn) >= _MOST_REMEMBERED:
                self._drawn.clear()
            html = self._drawn[key] = self._macro(*args, **named)
        return html


_escaped_text = lru_cache(_MOST_REMEMBERED)(escape)


def _as_html(value: object) -> object:
    kind = type(value)
    if kind is Markup:
        return value
    if kind is int:
        return str(value)
    if kind is str:
        return _escaped_text(value)
    return escape(for_a_page(value) if type(value) is Message else value)


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("escape = environment.as_html")


class _Context(Context):
    def call(self, callee: Any, /, *args: Any, **named: Any) -> Any:
        kind = type(callee)
        plain = kind in (FunctionType, MethodType) and not hasattr(callee, "jinja_pass_arg")
        if not (kind is Macro or kind is Remembered or plain):
            return super().call(callee, *args, **named)
        if named:
            named.pop("_loop_vars", None)
            named.pop("_block_vars", None)
        return callee(*args, **named)


class Libraries:
    """As `libraries` in many pages' contexts, it has them import each file of macros only once.

    Those macros then see this `context`, and nothing that is one page's own.
    """

    def __init__(self, context: Mapping[str, Any]) -> None:
        self._context = {**context, "libraries": self}
        self._modules: dict[Template, TemplateModule] = {}

    def module(self, template: Template) -> TemplateModule:
        if template not in self._modules:
            self._modules[template] = Template.make_module(template, self._context)
        return self._modules[template]


class Imports(dict[Template, TemplateModule]):
    """As `libraries` in one page's context, it has the page import each file of macros only once.

    Those macros see the context of their first import, so set what they read before it.
    """


class _Template(Template):
    def make_module(
        self,
        vars: dict[str, Any] | None = None,
        shared: bool = False,
        locals: Mapping[str, Any] | None = None,
    ) -> TemplateModule:
        libraries = vars.get("libraries") if vars else None
        if isinstance(libraries, Libraries):
            return libraries.module(self)
        if isinstance(libraries, Imports):
            if self not in libraries:
                libraries[self] = super().make_module(vars, shared, locals)
            return libraries[self]
        return super().make_module(vars, shared, locals)


class QuickEnvironment(Environment):
    """It needs `autoescape`, and writes a `Message` in a page's words."""

    code_generator_class = _Generator
    context_class = _Context
    template_class = _Template
    as_html = staticmethod(_as_html)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy, so set the globals first. Every import walks them, and a `ChainMap` is slow."""
        return {**self.globals, **(d or {})}

    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) is dict and attribute in obj and attribute not in _DICT_ATTRIBUTES:
            return obj[attribute]
        return super().getattr(obj, attribute)
