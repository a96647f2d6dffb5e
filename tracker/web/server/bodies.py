"""Reading what was posted, within limits of size and time, before any worker is given to it."""

import asyncio
import re
import shutil
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from hashlib import file_digest, sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TypeAlias, cast
from urllib.parse import parse_qsl

from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message

from tracker.errors import Refusal
from tracker.formats.sheets import MAX_BYTES
from tracker.web.server.problems import TooLarge, TooSlow

if TYPE_CHECKING:
    from starlette.datastructures import ImmutableMultiDict

Fields: TypeAlias = "ImmutableMultiDict[str, str]"  # a `FormData` that holds only text

MAX_BODY = 1_000_000
MAX_UPLOAD = MAX_BYTES  # the largest that a reader takes; the others refuse sooner by themselves
MAX_FIELDS, MAX_FILES = 5_000, 8
SILENCE = 20.0  # seconds that a client may send nothing in the middle of a request


class HungUp(Exception):
    """The client left before its request was whole."""


def fields_of(items: Iterable[tuple[str, str]] = ()) -> Fields:
    return cast(Fields, FormData(list(items)))


@dataclass
class Posted:
    raw: bytes = b""  # empty for a multipart body
    form: Fields = field(default_factory=fields_of)
    uploads: dict[str, Path] = field(default_factory=dict)
    digest: str = ""  # the same whenever the same is posted


def _too_large(limit: int) -> TooLarge:
    return TooLarge(f"That is more than {limit // 1_000_000} MB.", "Send less at a time.")


def _limited(request: Request, limit: int) -> Request:
    if int(request.headers.get("content-length", 0)) > limit:
        raise _too_large(limit)
    size = 0

    async def receive() -> Message:
        nonlocal size
        try:
            async with asyncio.timeout(SILENCE):
                message: Message = await request.receive()
        except TimeoutError:
            raise TooSlow("The request stopped arriving.", "Send it again.") from None
        if message["type"] == "http.disconnect":
            raise HungUp
        size += len(message.get("body", b""))
        if size > limit:
            raise _too_large(limit)
        return message

    return Request(request.scope, receive)


def _fields(raw: bytes) -> list[tuple[str, str]]:
    try:
        return parse_qsl(
            raw.decode(), keep_blank_values=True, errors="strict", max_num_fields=MAX_FIELDS
        )
    except ValueError:
        raise Refusal("The form cannot be read.", "Reload the page, and send it again.") from None


def _save(upload: UploadFile, folder: Path) -> tuple[Path, str]:
    """It keeps its own name, as far as any system allows, since readers go by the ending."""
    last_part = re.split(r"[/\\]", upload.filename or "")[-1]
    name = re.sub(r"[^\w .()-]", "_", last_part)[-60:].strip(". ") or "upload"
    if re.match(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", name, re.IGNORECASE):  # Windows devices
        name = f"_{name}"
    folder.mkdir()
    with (folder / name).open("w+b") as file:
        shutil.copyfileobj(upload.file, file)
        file.seek(0)
        return folder / name, file_digest(file, "sha256").hexdigest()


async def _multipart(request: Request, limit: int, folder: Path) -> Posted:
    try:
        parts = await _limited(request, limit).form(max_files=MAX_FILES, max_fields=MAX_FIELDS)
    except HTTPException as error:
        kind = TooLarge if "maximum" in error.detail.lower() else Refusal
        raise kind(f"The form cannot be read. {error.detail}") from None
    except ValueError:
        raise Refusal("The form cannot be read.", "Reload the page, and send it again.") from None
    fields, uploads, digests = [], {}, []
    try:
        for index, (name, part) in enumerate(parts.multi_items()):
            if isinstance(part, str):
                fields.append((name, part))
            elif part.filename:  # a file field that was left empty has none
                uploads[name], digest = await asyncio.to_thread(_save, part, folder / str(index))
                digests.append((name, digest))
    finally:
        await parts.close()
    if sum(len(text.encode()) for _, text in fields) > MAX_BODY:
        raise _too_large(MAX_BODY)
    digest = sha256(repr((fields, digests)).encode()).hexdigest()
    return Posted(form=fields_of(fields), uploads=uploads, digest=digest)


@asynccontextmanager
async def posted(request: Request, *, may_upload: bool, is_form: bool) -> AsyncIterator[Posted]:
    """Uploads last until the block ends. Unless it `is_form`, a plain body is left unparsed."""
    if request.method != "POST":
        yield Posted()
    elif request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        limit = MAX_BODY + MAX_UPLOAD if may_upload else MAX_BODY
        with TemporaryDirectory(prefix="tracker-", ignore_cleanup_errors=True) as folder:
            yield await _multipart(request, limit, Path(folder))
    else:
        raw = await _limited(request, MAX_BODY).body()
        yield Posted(
            raw, fields_of(_fields(raw) if is_form else ()), digest=sha256(raw).hexdigest()
        )
