"""Bringing a file to the current format. Loaded only when a file needs it."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, StaticPool, create_engine
from sqlalchemy.exc import DBAPIError

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the migrations inside the package; a checkout has them beside it.
SCRIPTS = _PACKAGE / "_migrations"
if not SCRIPTS.is_dir():
    SCRIPTS = _PACKAGE.parent / "migrations"


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    return config


def known_formats() -> set[str]:
    return {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}


def connect(db: sqlite3.Connection) -> Connection:
    return create_engine("sqlite://", creator=lambda: db, poolclass=StaticPool).connect()


def upgrade(db: sqlite3.Connection) -> None:
    """Run every migration that is due, in one transaction."""
    config = _config()
    try:
        with connect(db) as connection, connection.begin():
            db.execute("BEGIN EXCLUSIVE")  # so that only this statement can have to wait
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except DBAPIError as error:
        raise error.orig or error from None
