"""uvicorn and Starlette have no upper bound, so only what their manuals describe is used."""

import ast
from pathlib import Path

import tracker

DOCUMENTED = {
    "uvicorn": {"Config", "Server"},
    "starlette.datastructures": {"FormData", "MutableHeaders", "UploadFile"},
    "starlette.exceptions": {"HTTPException"},
    "starlette.requests": {"Request"},
    "starlette.responses": {
        *("Response", "HTMLResponse", "JSONResponse"),
        *("RedirectResponse", "StreamingResponse"),
    },
    "starlette.routing": {"Mount", "Route", "Router"},
    "starlette.staticfiles": {"StaticFiles"},
    "starlette.types": {"ASGIApp", "Message", "Receive", "Scope", "Send"},
}


def names_used(node):
    """Each as (module, name), leaving out what only a type checker imports."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.ImportFrom):
        yield from ((node.module, each.name) for each in node.names)
    elif isinstance(node, ast.Import):
        yield from ((each.name, None) for each in node.names if each.name != "uvicorn")
    elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        yield node.value.id, node.attr
    for child in ast.iter_child_nodes(node):
        yield from names_used(child)


def test_only_documented_names_are_used():
    sources = (each.read_text("utf-8") for each in Path(tracker.__file__).parent.rglob("*.py"))
    used = {
        (module, name)
        for source in sources
        if "uvicorn" in source or "starlette" in source
        for module, name in names_used(ast.parse(source))
        if module.partition(".")[0] in ("uvicorn", "starlette")
    }
    assert ("uvicorn", "Server") in used
    assert [(home, name) for home, name in used if name not in DOCUMENTED.get(home, ())] == []
