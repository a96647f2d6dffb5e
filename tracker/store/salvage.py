"""Picking log rows out of a file's bytes, without SQLite, its header, its schema or its b-trees.

Nothing found here is trusted: `recovery` keeps only what the hash chain proves.
The layout is described at https://www.sqlite.org/fileformat.html#record_format
"""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from tracker.history.entries import Entry

_VARINT = rb"[\x80-\xff]{0,4}[\x00-\x7f]"
# A row's header gives each column's type: null for the number, which is the row's key, and so on.
# The kind is the first thing in the body.
_ROW = re.compile(
    rb"\x00([\x15\x21])(%b)([\x00-\x09])(%b)(%b)(%b)(?=game|undo|redo|correction)"
    % ((_VARINT,) * 4)
)
# The bookmark's row: a digest, the number of the last entry, and that entry's hash.
_BOOKMARK = re.compile(rb"\x00\x81\x0d([\x01-\x04\x09])\x81\x0d[0-9a-f]{64}()")
_HASH = re.compile(rb"[0-9a-f]{64}")
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8, 7: 8}
_ONE = 9  # the type that stands for the integer 1, and takes no bytes
_PAGE_SIZES = 4096, 1024, 2048, 8192, 16384, 32768, 65536, 512


def _varint(data: bytes) -> int:
    value = 0
    for byte in data:
        value = value << 7 | byte & 0x7F
    return value


def _length(serial_type: int) -> int:
    return (serial_type - 12) // 2 if serial_type >= 12 else _INTEGER_BYTES.get(serial_type, 0)


def _integer(serial_type: int, data: bytes) -> int:
    return 1 if serial_type == _ONE else int.from_bytes(data)


def _key_before(data: bytes, end: int) -> int:
    start = end - 1
    while start > max(0, end - 5) and data[start - 1] & 0x80:
        start -= 1
    return _varint(data[start:end])


def _payload(data: bytes, start: int, length: int, page: int, usable: int) -> bytes:
    """A row's bytes. What does not fit in its page goes on in a chain of overflow pages."""
    if length <= usable - 35:
        return data[start : start + length]
    least = (usable - 12) * 32 // 255 - 23
    local = least + (length - least) % (usable - 4)
    if local > usable - 35:
        local = least
    parts, link = [data[start : start + local]], start + local
    for left in range(length - local, 0, 4 - usable):
        link = (int.from_bytes(data[link : link + 4]) - 1) * page
        if not 0 < link < len(data):
            break
        parts.append(data[link + 4 : link + 4 + min(left, usable - 4)])
    return b"".join(parts)


def _geometries(data: bytes) -> list[tuple[int, int]]:
    """Page sizes, whole and usable, likeliest first. The header's word may be damaged too."""
    stated, reserved = int.from_bytes(data[16:18]), int.from_bytes(data[20:21])
    guesses = [(size, size) for size in _PAGE_SIZES]
    return [(stated, stated - reserved), *guesses] if stated in _PAGE_SIZES else guesses


def rows(data: bytes) -> Iterator[Entry]:
    """Whatever looks like a log row, in no order, with its damage."""
    geometries = _geometries(data)
    for match in _ROW.finditer(data):
        start = match.start() - 1  # at the header's own length
        types = [_varint(group) for group in match.groups()]
        ends = list(accumulate(map(_length, types), initial=match.end() - start))
        if start < 2 or ends[-1] > len(data):
            continue
        payloads = (_payload(data, start, ends[-1], *geometry) for geometry in geometries)
        payload = first = next(payloads)
        if not _HASH.fullmatch(first, ends[-2]):
            payload = next((p for p in payloads if _HASH.fullmatch(p, ends[-2])), first)
        columns = [payload[left:right] for left, right in pairwise(ends)]
        kind, recorded_at, _, command, events, hash = (c.decode(errors="replace") for c in columns)
        session = _integer(types[2], columns[2]) if types[2] else None
        yield Entry(_key_before(data, start), kind, recorded_at, session, command, events, hash)


def heads(data: bytes) -> Iterator[tuple[int, str]]:
    """Where the file says that its log ends, as a number and a hash."""
    for match in _BOOKMARK.finditer(data):
        serial_type, start = match[1][0], match.start(2)
        end = start + _length(serial_type)
        number, hash = _integer(serial_type, data[start:end]), data[end : end + 64]
        if _HASH.fullmatch(hash):
            yield number, hash.decode()
