"""The uploaded card list. It is kept beside the campaign, so it is there on the next night too."""

import os
import shutil
from pathlib import Path

from tracker.files import PathLike
from tracker.formats.cards import read_cards

_SUFFIXES = (".csv", ".xlsx")


def _beside(campaign: Path, suffix: str) -> Path:
    return campaign.with_name(f"{campaign.name}.cards{suffix}")


def card_list(campaign: Path) -> PathLike | None:
    uploaded = (_beside(campaign, suffix) for suffix in _SUFFIXES)
    return next((path for path in uploaded if path.is_file()), os.environ.get("TRACKER_CARDS"))


def keep_card_list(campaign: Path, upload: Path) -> int:
    """How many cards it holds. A file that is no card list is refused, and the old list stays."""
    count = len(read_cards(upload))
    suffix = ".xlsx" if upload.suffix.lower() == ".xlsx" else ".csv"
    draft = _beside(campaign, ".part")
    shutil.copyfile(upload, draft)
    draft.replace(_beside(campaign, suffix))
    for other in _SUFFIXES:
        if other != suffix:
            _beside(campaign, other).unlink(missing_ok=True)
    return count
