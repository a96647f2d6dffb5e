"""What can go wrong, in a form that tells the user what to type next."""

# Every command loads this before it can catch Ctrl-C, so it does without `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class TrackerError(Exception):
    """A command was refused or failed, and nothing was written."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


class Refusal(TrackerError):
    """The input, or the rules of the game, do not allow it.

    `first` lists commands of which any one, run beforehand, would allow it. A correction's
    preview offers them as entries to insert.
    """

    def __init__(self, message: str, hint: str = "", first: tuple[str, ...] = ()) -> None:
        if first and not hint:
            hint = "First: " + "\n   or: ".join(f"tracker {line}" for line in first)
        super().__init__(message, hint)
        self.first = first


class Question(Refusal):
    """The command cannot go on without a value for `flag`."""

    def __init__(
        self, message: str, flag: str, prompt: str, choices: tuple[str, ...] = (), blank: str = ""
    ) -> None:
        super().__init__(message)
        self.flag = flag
        self.prompt = prompt
        self.choices = choices
        self.blank = blank  # stands for the value in a suggested command
        self.others: list[Question] = []  # which would be asked next


class NeedsConsent(Refusal):
    """A correction would change or drop later entries. `preview` says how."""

    def __init__(self, message: str, hint: str, preview: "dict[str, Any]") -> None:
        super().__init__(message, hint)
        self.preview = preview


class FileProblem(TrackerError):
    """A file is missing, damaged, foreign, locked or cannot be written."""
