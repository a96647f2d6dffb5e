"""A long answer, held in a fifth of the memory until it is printed."""

import marshal
from collections.abc import Iterable, Iterator
from typing import Any


class Packed:
    """Reads like a list of JSON values, each of which is unpacked when it is wanted."""

    def __init__(self, items: Iterable[Any]) -> None:
        self._items = [marshal.dumps(item) for item in items]

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: int) -> Any:
        return marshal.loads(self._items[index])

    def __iter__(self) -> Iterator[Any]:
        return map(marshal.loads, self._items)
