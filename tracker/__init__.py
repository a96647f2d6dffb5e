"""Keep the books of a naval tabletop campaign. Start with `Campaign`."""

from tracker.errors import FileProblem, NeedsConsent, Refusal, TrackerError

TYPE_CHECKING = False  # importing `typing` would lengthen the time before Ctrl-C is caught
if TYPE_CHECKING:
    from typing import Any

    from tracker.campaign import Campaign

__all__ = ["Campaign", "FileProblem", "NeedsConsent", "Refusal", "TrackerError"]


def __getattr__(name: str) -> "Any":
    # Loaded on first use, so that `--help` and completion do not pay for it.
    if name == "Campaign":
        from tracker.campaign import Campaign

        return Campaign
    raise AttributeError(f"module 'tracker' has no attribute {name!r}")
