"""Reading a request's keywords. Only declared ones get through, and none that names a file."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import msgspec

from tracker.engine.inputs import Declaration
from tracker.engine.kinds import File
from tracker.errors import Refusal
from tracker.game.catalogue import COMMANDS
from tracker.support.text import listed, shown
from tracker.web.server.request_context import RequestContext

Keywords = dict[str, Any]


def body_of(request: RequestContext) -> Keywords:
    """A JSON object. Beside uploads, it is the field `args`."""
    if request.params:
        raise Refusal("A write takes nothing in its address.", "Put the keywords in a JSON body.")
    check_known(request.form, ("args",))
    try:
        return msgspec.json.decode(request.body or request.form.get("args") or "{}", type=Keywords)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(
            f"The body is not a JSON object: {error}.", 'Send keywords, like {"ship": "Zephyr"}.'
        ) from None


def check_known(
    given: Collection[str], known: Collection[str], required: Collection[str] = ()
) -> None:
    choices = f"It takes {listed(known)}." if known else "It takes none."
    for name in given:
        if name not in known:
            raise Refusal(f"This route takes no keyword {shown(name)}.", choices)
    for name in required:
        if name not in given:
            raise Refusal(f"This route needs the keyword {shown(name)}.", choices)


def for_declaration(
    declared: Declaration, given: Keywords, uploads: Mapping[str, Path], also: Collection[str] = ()
) -> Keywords:
    """An input that is a file is filled by the upload of its name, and in no other way."""
    files = [each.name for each in declared.inputs if isinstance(each.kind, File)]
    for name in files:
        if name in given:
            raise Refusal(
                f"{shown(name)} cannot name a file on the server.",
                "Upload the file under that name, as multipart/form-data.",
            )
    check_known(uploads, files)
    check_known(given, list(dict.fromkeys([*(each.name for each in declared.inputs), *also])))
    return given | {name: str(path) for name, path in uploads.items()}


def for_command(
    command: object, given: object, uploads: Mapping[str, Path], also: Collection[str] = ("seed",)
) -> Keywords:
    if not isinstance(command, str) or command not in COMMANDS:
        raise Refusal(f"{shown(command)} is not a command that records an entry.")
    if not isinstance(given, dict):
        raise Refusal(f"The keywords of {command} must be a JSON object.")
    return for_declaration(COMMANDS[command].declaration(), given, uploads, also)
