"""The uploaded card list. It is kept beside the campaign, so it is there on the next night too."""

import os
import shutil
from pathlib import Path

from tracker.files import PathLike, explained
from tracker.formats.cards import Deck, read_deck

_SUFFIXES = (".csv", ".xlsx", ".ods")


def _beside(campaign: Path, suffix: str) -> Path:
    return campaign.with_name(f"{campaign.name}.cards{suffix}")


def card_list(campaign: Path) -> PathLike | None:
    uploaded = (_beside(campaign, suffix) for suffix in _SUFFIXES)
    return next((path for path in uploaded if path.is_file()), os.environ.get("TRACKER_CARDS"))


def keep_card_list(campaign: Path, upload: Path) -> Deck:
    """A file that is no card list is refused, and the old list stays."""
    deck = read_deck(upload)
    suffix = upload.suffix.lower() if upload.suffix.lower() in _SUFFIXES else ".csv"
    draft = _beside(campaign, ".part")
    with explained("write", draft):
        shutil.copyfile(upload, draft)
        draft.replace(_beside(campaign, suffix))
        for other in set(_SUFFIXES) - {suffix}:
            _beside(campaign, other).unlink(missing_ok=True)
    return deck
