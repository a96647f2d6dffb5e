"""The projections' version. A file whose bookmark holds another has its tables made again.

It follows from the shape of the records, and from checksums of the code that fills the tables.
Those take too long to work out at start-up, so they are kept in a file, which a test holds true.
"""

import zlib
from collections.abc import Iterator
from functools import cache
from inspect import get_annotations
from pathlib import Path
from typing import get_args

from msgspec import Struct

from tracker.rules.added_keys import ADDED_KEYS
from tracker.store.checkpoints import INTERVAL
from tracker.store.tables import KINDS

CHECKSUMS = Path(__file__).with_name("projection_code.txt")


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
    code = b" ".join(CHECKSUMS.read_bytes().split())
    return zlib.crc32(f"{records} {ADDED_KEYS} {INTERVAL}".encode() + code)
