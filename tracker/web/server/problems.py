"""Refusals that only a server makes, and the HTTP status of every error."""

from tracker.errors import FileProblem, NeedsConsent, NotDue, Refusal, TrackerError
from tracker.guide.seats import NotYours


class NoKey(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This needs the key to a seat.",
            "Open the link, or scan the code, that the game master has for you.",
        )


class Forbidden(Refusal):
    """It is not this seat's to do."""


class NotFound(Refusal):
    pass


class WrongMethod(Refusal):
    pass


class TooSlow(Refusal):
    pass


class Stale(Refusal):
    """The request was made for a moment that has passed."""


class TooLarge(Refusal):
    pass


class TooMany(Refusal):
    pass


_STATUSES: dict[type[TrackerError], int] = {
    NoKey: 401,
    Forbidden: 403,
    NotYours: 403,
    NotFound: 404,
    WrongMethod: 405,
    TooSlow: 408,
    Stale: 409,
    NotDue: 409,
    NeedsConsent: 409,
    TooLarge: 413,
    TooMany: 429,
    Refusal: 422,
    FileProblem: 422,
}


def status_of(error: TrackerError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 500)
