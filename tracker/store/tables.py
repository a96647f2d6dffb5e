"""Every table, as SQLModel declares it.

Importing SQLModel costs more than a whole command, so this loads only to create the projections.
Everyday reads and writes go through `sqlite3`, by the same names in `shelves`.
"""

from collections.abc import Iterator

from sqlalchemy import Index, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.orm import registry
from sqlalchemy.schema import CreateIndex, CreateTable
from sqlmodel import Field, SQLModel


class Table(SQLModel, registry=registry()):
    """Has its own registry, so that a program's own SQLModel tables stay apart from ours."""


class LogEntry(Table, table=True):
    __tablename__ = "entries"
    __table_args__ = (Index("controls", "number", sqlite_where=text("kind != 'game'")),)
    number: int = Field(primary_key=True)
    kind: str
    recorded_at: str
    session: int | None
    command: str
    events: str
    hash: str


class Bookmark(Table, table=True):
    """The one row that says which code wrote the projections, and how far it had read."""

    __tablename__ = "bookmark"
    version: int = Field(primary_key=True)
    layout: str
    entry: int
    hash: str


class BeforeImage(Table, table=True):
    __tablename__ = "before_images"
    anchor: int = Field(primary_key=True)
    records: str


class Draft(Table, table=True):
    """Answers given in guided play towards an entry that is not yet whole."""

    __tablename__ = "drafts"
    id: str = Field(primary_key=True)
    answers: str


class Shelved(Table):
    """A record of state as JSON. The other columns are for looking it up."""

    seq: int = Field(primary_key=True)
    id: str = Field(index=True, unique=True)
    record: str


class CampaignState(Shelved, table=True):
    __tablename__ = "campaign"


class GameSession(Shelved, table=True):
    __tablename__ = "sessions"


class Name(Shelved, table=True):
    __tablename__ = "names"
    bare: str


class ShipState(Shelved, table=True):
    __tablename__ = "ships"
    name: str
    masts: int
    in_debt: bool = Field(index=True)


class Career(Shelved, table=True):
    __tablename__ = "careers"
    name: str
    piece: bool
    in_debt: bool = Field(index=True)


class Milestone(Shelved, table=True):
    __tablename__ = "milestones"
    __table_args__ = (Index("ix_milestones_person", "person", "fight"),)
    person: str
    fight: bool


class Boarding(Shelved, table=True):
    __tablename__ = "boardings"
    attacker: str = Field(index=True)
    defender: str = Field(index=True)


class Action(Shelved, table=True):
    __tablename__ = "actions"
    ship: str = Field(index=True)


class Part(Shelved, table=True):
    __tablename__ = "parts"
    person: str = Field(index=True)


class Wound(Shelved, table=True):
    __tablename__ = "wounds"
    person: str = Field(index=True)


class Deed(Shelved, table=True):
    __tablename__ = "deeds"
    person: str = Field(index=True)
    award: str | None = Field(index=True)


class Award(Shelved, table=True):
    __tablename__ = "awards"
    person: str = Field(index=True)


class Captivity(Shelved, table=True):
    __tablename__ = "captivities"
    person: str = Field(index=True)
    taken_by: str = Field(index=True)
    ended: str | None = Field(index=True)


class Division(Shelved, table=True):
    __tablename__ = "divisions"
    ship: str = Field(index=True)


class LedgerLine(Shelved, table=True):
    __tablename__ = "ledger"
    holder: str = Field(index=True)


def projection_schema() -> Iterator[str]:
    """The statements that create everything but the log."""
    dialect = sqlite.dialect()
    for table in Table.metadata.sorted_tables:
        if table.name != LogEntry.__tablename__:
            yield str(CreateTable(table).compile(dialect=dialect))
            yield from (str(CreateIndex(index).compile(dialect=dialect)) for index in table.indexes)
