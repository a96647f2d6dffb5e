"""The projections' version, which follows from the shape of the records and of the tables.

A file whose bookmark holds another version has its tables made again, so nobody raises it by hand.
"""

import zlib
from collections.abc import Iterator
from functools import cache
from inspect import get_annotations
from pathlib import Path
from typing import get_args

from msgspec import Struct

from tracker.rules.added_keys import ADDED_KEYS
from tracker.store.chapters import CHAPTER
from tracker.store.tables import KINDS

# Read as bytes, since importing it would load SQLModel.
_MODELS = Path(__file__).parent.parent / "models.py"


def _words(annotation: object) -> Iterator[str]:
    """The names in a type, and in any struct inside it. They are the same on every Python."""
    if isinstance(annotation, type) and issubclass(annotation, Struct):
        types: dict[str, object] = {}
        for base in reversed(annotation.__mro__):
            types |= get_annotations(base)
        for field in annotation.__struct_fields__:
            yield field
            yield from _words(types[field])
    elif inner := get_args(annotation):
        for each in inner:
            yield from _words(each)
    else:
        yield getattr(annotation, "__name__", "...")


@cache
def version() -> int:
    records = " ".join(
        word for prefix in sorted(KINDS) for word in (prefix, *_words(KINDS[prefix]))
    )
    declared = b" ".join(_MODELS.read_bytes().split())
    return zlib.crc32(f"{records} {ADDED_KEYS} {CHAPTER}".encode() + declared)
