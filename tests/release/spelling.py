"""A Python call as the same thing typed in a terminal, or sent to the server. Used in recording."""

import shlex
from urllib.parse import urlencode

try:
    from tracker.cli.catalogue import commands_under
    from tracker.services.topics import TOPICS
except ImportError:  # while recording release 85d6b2b
    from tracker.cli.app import WORDS as TOPICS

    from tracker.cli.catalogue import commands_under

DECLARED = {
    name: offered.declaration for word in TOPICS for name, offered in commands_under(word).items()
}
_FILES = ("file", "cards")
_POSITIONS = {
    "undo": ("undo", "count"),
    "redo": ("redo", "count"),
    "undo_session": ("session undo", "number"),
    "choose_loss": ("board lose", "loss"),
    "verify": ("verify",),
    "rebuild": ("rebuild",),
}


def _given(keywords):
    return {name: value for name, value in keywords.items() if value not in (None, [])}


def command_of(call):
    """The command's name and its keywords. An amendment's hold `command` and `args`."""
    method, args, keywords = call["method"], call["args"], _given(call["with"])
    if method in ("ask", "record"):
        return args[0], keywords
    if method != "correct":
        name, *names = _POSITIONS[method]
        return name, dict(zip(names, args, strict=True)) | keywords
    edits, reason = args
    (verb, entry, *inner), keywords = edits[0], keywords | {"reason": reason}
    if len(edits) > 1:
        return "correct", keywords | {"edits": edits}
    if not inner:
        return verb, keywords | {"entries": [entry]}
    return verb, keywords | {"entry": entry, "command": inner[0], "args": _given(inner[1])}


def _words(name, keywords):
    inputs = {each.name: each for each in DECLARED[name].inputs}
    arguments, options = [], []
    for each in inputs.values():
        value = keywords.get(each.name, False)
        if each.name == "dice" and isinstance(value, list):
            value = ",".join(map(str, value))
        for one in value if isinstance(value, list) else [value]:
            if one is False or one is None or each.name == "command":
                continue
            if each.positional:
                arguments.append(str(one))
            else:
                options += [each.shown_as] if one is True else [each.shown_as, str(one)]
    inner = ["--", *_words(keywords["command"], keywords["args"])] if "command" in keywords else []
    return [*name.split(), *arguments, *options, *inner]


def as_line(call):
    """What to add to the call, or None if no command line says the same."""
    name, keywords = command_of(call)
    if name not in DECLARED:
        return None
    takes = {each.name for each in DECLARED[name].inputs} | {"seed", "args", "edits"}
    if any(key not in takes and value is not False for key, value in keywords.items()):
        return None
    if name != "correct":
        return {"words": _words(name, keywords)}
    lines = [
        shlex.join([verb, str(entry), *(["--", *_words(*inner)] if inner else [])])
        for verb, entry, *inner in keywords["edits"]
    ]
    return {"words": _words(name, keywords | {"file": "-"}), "stdin": "\n".join(lines)}


def as_request(call, seat="gm"):
    name, keywords = command_of(call)
    path = "/api/" + name.replace(" ", "/")
    if call["method"] in ("ask", "verify"):
        spelt = {k: str(v).lower() if isinstance(v, bool) else v for k, v in keywords.items()}
        return {"request": {"seat": seat, "path": f"{path}?{urlencode(spelt, doseq=True)}"}}
    uploads = {name: keywords.pop(name) for name in _FILES if name in keywords}
    return {"request": {"seat": seat, "path": path, "body": keywords, "uploads": uploads}}
