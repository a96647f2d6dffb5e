"""Short lists of ids kept in the state, such as the open boardings.

A command can only fetch records by id. An index lets it find the few that matter now without
reading a whole campaign's worth.
"""

from typing import Any, Generic, TypeVar

from tracker.engine.records import Record, without
from tracker.history.state import Id, State

R = TypeVar("R")


class IndexRecord(Record, frozen=True):
    prefix, table = "index", "indexes"
    compared = False

    members: tuple[Id[Any], ...]


class Index(Generic[R]):
    def __init__(self, name: str) -> None:
        self.id = IndexRecord.id_for(name)

    def ids(self, state: State) -> tuple[Id[R], ...]:
        """In the order they were added."""
        record: IndexRecord | None = state[self.id]
        return record.members if record else ()

    def records(self, state: State) -> list[R]:
        return state.each(self.ids(state))

    def add(self, state: State, id: Id[R]) -> None:
        state[self.id] = IndexRecord((*self.ids(state), id))

    def remove(self, state: State, id: Id[R]) -> None:
        state[self.id] = IndexRecord(without(self.ids(state), id))
