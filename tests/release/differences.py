"""Where this tree's outcome of a call differs from a release's."""

from typing import NamedTuple

from tests.release.spelling import DECLARED


class Difference(NamedTuple):
    call: dict
    now: dict  # the whole outcome on this tree
    path: str  # to the value that differs, such as /answer/lines/0
    was: object
    got: object
    log: list[str]  # the release's, as far as this call

    @property
    def command(self):
        """The name of what was typed, recorded or asked."""
        call = self.call
        if call["method"] in ("ask", "record"):
            return call["args"][0]
        words = [word for word in call.get("words", [call["method"]]) if word != "--json"]
        return " ".join(words[:2]) if " ".join(words[:2]) in DECLARED else words[0]

    def __str__(self):
        call = self.call
        made = call.get("words") or call.get("request") or (call["args"], call["with"])
        typed = f"{call['method']} {made} with {call['entries']} entries"
        return f"{typed}\n  {self.path}\n  was {self.was!r:.500}\n  got {self.got!r:.500}"


def differing(was, got, path=""):
    """Each (path, was, got). A key that only `got` has is an addition, and no difference."""
    if isinstance(was, dict) and isinstance(got, dict) and was.keys() <= got.keys():
        for key in was:
            yield from differing(was[key], got[key], f"{path}/{key}")
    elif isinstance(was, list) and isinstance(got, list) and len(was) == len(got):
        for index, pair in enumerate(zip(was, got, strict=True)):
            yield from differing(*pair, f"{path}/{index}")
    elif was != got or type(was) is not type(got):
        yield path, was, got
