"""Writes the list of tables in docs/tables.md from the models."""

from inspect import cleandoc
from pathlib import Path

from sqlalchemy.dialects import sqlite

from tracker import models
from tracker.store.schema import model_classes

PAGE = Path(__file__).parents[2] / "docs" / "tables.md"
COMMAND = "python -m tests.store.tables_page"
MARKER = f"<!-- The rest is made from tracker/models.py by: {COMMAND} -->\n"
HEADINGS = ["| Column | Type | Holds |", "|---|---|---|"]


def public_models():
    return [model for model in model_classes() if not model.__name__.startswith("_")]


def _row(model, name):
    column = model.__table__.columns[name]
    declared = column.type.compile(sqlite.dialect())
    if column.nullable:
        declared += " or null"
    notes = [f"An id in `{key.column.table.name}`" for key in column.foreign_keys]
    if description := model.model_fields[name].description:
        notes.append(description)
    return f"| `{name}` | {declared} | {'. '.join(notes)} |"


def _section(model):
    own = model.__annotations__
    about = f"`{model.__name__}`. {cleandoc(model.__doc__)}"
    if shared := [f"`{name}`" for name in model.model_fields if name not in own]:
        about += f"\nShared columns: {', '.join(shared)}."
    rows = [_row(model, name) for name in own]
    return ["", f"### `{model.__tablename__}`", "", about, "", *HEADINGS, *rows]


def refreshed():
    """The page as it should be. All that is above the marker is left as it is."""
    shared = [_row(models.Ship, name) for name in models._Dated.model_fields]
    lines = ["", "## Shared columns", "", *HEADINGS, *shared, "", "## Each table"]
    for model in public_models():
        lines += _section(model)
    prose, _ = PAGE.read_text(encoding="utf-8").split(MARKER)
    return prose + MARKER + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(refreshed(), encoding="utf-8", newline="\n")
