"""Reading an .xlsx workbook as it looks on the screen."""

import io
import posixpath
import re
import warnings
from collections.abc import Iterator
from typing import Any
from xml.sax import ContentHandler
from xml.sax.xmlreader import AttributesImpl
from zipfile import ZipFile

from defusedxml import ElementTree, sax  # type: ignore[import-untyped]
from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.escape import unescape

from tracker.errors import FileProblem
from tracker.formats.sheets import MAX_CELLS, MAX_COLUMNS, Merge, Room, Row, Sheet, over_the_limit
from tracker.formats.workbook_cells import (
    LAST_ROW,
    MAX_SHEETS,
    UNCALCULATED,
    cell_text,
    with_merges,
)
from tracker.support.files import PathLike

_LAST_COLUMN = 16_384
_MAX_TAGS = 2 * MAX_CELLS + 200_000  # a cell takes two
_MAX_OTHER_TAGS = 250_000  # styles, links and the like, for each of which openpyxl keeps an object
_LOADED_WHOLE = ("styles.xml", "workbook.xml", "[Content_Types].xml", ".rels")
_STRICT = "http://purl.oclc.org/ooxml/"


def _too_many_tags(path: PathLike, limit: int) -> FileProblem:
    return FileProblem(
        f"{path} is over the limit of {limit:,} XML tags. Empty cells and styles count too.",
        "Save it as CSV, or copy its cells to a new workbook.",
    )


def _check_tags(archive: ZipFile, path: PathLike) -> None:
    """An empty tag packs to almost nothing, yet takes as long to parse as a full one."""
    total = 0
    for name in archive.namelist():
        part = archive.read(name).replace(b"\0", b"")  # it may be UTF-16
        tags = part.count(b"<") - part.count(b"</")
        if tags > _MAX_OTHER_TAGS and name.endswith(_LOADED_WHOLE):
            raise _too_many_tags(path, _MAX_OTHER_TAGS)
        total += tags
    if total > _MAX_TAGS:
        raise _too_many_tags(path, _MAX_TAGS)


def _is_hidden(attributes: AttributesImpl, size: str) -> bool:
    return attributes.get("hidden") in ("1", "true") or float(attributes.get(size, "1")) == 0


class _Markup(ContentHandler):
    """What openpyxl leaves out when it streams a sheet, which it must do to fit in memory."""

    def __init__(self, source: bytes, path: PathLike) -> None:
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        self.merges: list[Merge] = []
        self.uncalculated: dict[int, list[int]] = {}  # columns, by row
        self.widths: dict[int, int] = {}  # up to the last value, of each row that has one
        self._path = path
        self._row = self._column = self._other_tags = 0
        self._tag = ""  # the one that was last opened
        self._in_row = self._is_text = self._has_formula = self._has_value = False
        sax.parseString(source, self)

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self._tag = tag = name.rpartition(":")[2]
        if tag == "c":
            place = attrs.get("r")
            self._column = coordinate_to_tuple(place)[1] if place else self._column + 1
            if self._column > _LAST_COLUMN:
                raise ValueError("no spreadsheet has such a column")
            self._is_text = attrs.get("t") in ("str", "inlineStr")
            self._has_formula = self._has_value = False
        elif tag == "f":
            self._has_formula = True
        elif tag == "row":
            self._row, self._column, self._in_row = int(attrs.get("r") or self._row + 1), 0, True
            if _is_hidden(attrs, "ht"):
                self.hidden_rows.add(self._row)
        elif not self._in_row:
            self._outside_the_rows(tag, attrs)

    def _outside_the_rows(self, tag: str, attrs: AttributesImpl) -> None:
        self._other_tags += 1
        if self._other_tags > _MAX_OTHER_TAGS:
            raise _too_many_tags(self._path, _MAX_OTHER_TAGS)
        if tag == "col" and _is_hidden(attrs, "width"):
            last = min(int(attrs["max"]), MAX_COLUMNS)
            self.hidden_columns.update(range(max(int(attrs["min"]) - 1, 0), last))
        elif tag == "mergeCell":
            left, top, right, bottom = (n or 1 for n in range_boundaries(attrs["ref"]))
            self.merges.append(Merge(top, left - 1, bottom, right - 1))

    def characters(self, content: str) -> None:
        self._has_value |= self._tag in ("v", "t")

    def endElement(self, name: str) -> None:
        tag, self._tag = name.rpartition(":")[2], ""
        if tag == "row":
            self._in_row = False
        elif tag == "c" and (self._has_value or (self._has_formula and not self._is_text)):
            self.widths[self._row] = max(self._column, self.widths.get(self._row, 0))
            if not self._has_value:
                self.uncalculated.setdefault(self._row, []).append(self._column - 1)


def _unescaped(text: str) -> str:
    """Excel writes a carriage return as `_x000D_`, and some programs an emoji as two such."""
    if "_x" in text:
        text = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _text(cell: Any) -> str:
    value = _unescaped(cell.value) if isinstance(cell.value, str) else cell.value
    if cell.data_type == "s" and value and cell.style_array.quotePrefix:
        return str(value).strip()  # typed as text, even if it looks like an error
    return cell_text(value, cell.number_format if isinstance(value, int | float) else "")


def _rows(sheet: Any, markup: _Markup) -> Iterator[Row]:
    """The size that a sheet states is often wrong, and empty cells may reach to its edges."""
    if not (widths := markup.widths):
        return
    rows = sheet.iter_rows(max_row=min(max(widths), LAST_ROW), max_col=max(widths.values()))
    for number, found in enumerate(rows, 1):
        if number in widths:
            cells = [_text(cell) for cell in found[: widths[number]]]
            for column in markup.uncalculated.get(number, ()):
                cells[column] = UNCALCULATED
            if any(cells):
                yield Row(number, cells, hidden=number in markup.hidden_rows)


def _links(archive: ZipFile, part: str) -> Iterator[tuple[str, str, str]]:
    """The id, type and path of each part that this one refers to. The root's name is empty."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    if listing in archive.namelist():
        for link in ElementTree.fromstring(archive.read(listing)):
            target = posixpath.normpath(posixpath.join(folder, link.get("Target", "")))
            yield link.get("Id"), link.get("Type", ""), target.lstrip("/")


def _sheet_parts(archive: ZipFile, path: PathLike) -> dict[str, str]:
    """Where each sheet is in the archive, by its name."""
    roots = (link for link in _links(archive, "") if link[1].endswith("/officeDocument"))
    _, kind, book = next(roots, ("", "", "xl/workbook.xml"))
    if kind.startswith(_STRICT):
        raise FileProblem(
            f"{path} is saved as a Strict Open XML Spreadsheet, which cannot be read.",
            "In Excel, choose Save As, and the type Excel Workbook (.xlsx) or CSV UTF-8.",
        )
    present = set(archive.namelist())
    parts = {id: part for id, _, part in _links(archive, book) if part in present}
    return {
        sheet.get("name"): parts[id]
        for sheet in ElementTree.fromstring(archive.read(book)).iterfind("{*}sheets/*")
        for key, id in sheet.items()
        if key.endswith("}id") and id in parts
    }


def _comments(archive: ZipFile, sheet: str) -> tuple[str, ...]:
    for _, kind, part in _links(archive, sheet):
        if kind.endswith("/comments") and part in archive.namelist():
            places = re.findall(rb'comment [^>]*?ref="([A-Z]+[0-9]+)"', archive.read(part))
            return tuple(place.decode() for place in places)
    return ()


def read_workbook(data: bytes, room: Room) -> list[Sheet]:
    archive, sheets = ZipFile(io.BytesIO(data)), []
    _check_tags(archive, room.path)
    parts = _sheet_parts(archive, room.path)
    if len(parts) > MAX_SHEETS:
        raise over_the_limit(room.path, f"{MAX_SHEETS:,} sheets")
    markups = {part: _Markup(archive.read(part), room.path) for part in set(parts.values())}
    with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for sheet in book.worksheets:
            markup = markups[parts[sheet.title]]
            sheets.append(
                Sheet(
                    _unescaped(sheet.title),
                    room.filled(with_merges(_rows(sheet, markup), markup.merges)),
                    hidden=sheet.sheet_state != "visible",
                    hidden_columns=frozenset(markup.hidden_columns),
                    comments=_comments(archive, parts[sheet.title]),
                )
            )
    return sheets
