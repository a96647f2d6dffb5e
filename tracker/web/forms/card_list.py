"""The uploaded card list. It is kept beside the campaign, so it is there on the next night too."""

import os
import shutil
from pathlib import Path

from tracker.formats.cards import Deck, read_deck
from tracker.support.decoding import Decoder, noted_on_errors
from tracker.support.files import PathLike, explained

_SUFFIXES = (".csv", ".xlsx", ".ods")


def _beside(campaign: Path, suffix: str) -> Path:
    return campaign.with_name(f"{campaign.name}.cards{suffix}")


def card_list(campaign: Path) -> PathLike | None:
    uploaded = (_beside(campaign, suffix) for suffix in _SUFFIXES)
    return next((path for path in uploaded if path.is_file()), os.environ.get("TRACKER_CARDS"))


def keep_card_list(campaign: Path, upload: Path, encoding: str | None = None) -> Deck:
    """A file that is no card list is refused, and the old list stays."""
    decoder = Decoder(encoding)
    with noted_on_errors(decoder.notes):
        deck = read_deck(upload, decoder)
    notes = [*deck.left_out, *decoder.notes]
    suffix = upload.suffix.lower() if upload.suffix.lower() in _SUFFIXES else ".csv"
    draft = _beside(campaign, ".part")
    with explained("write", draft):
        if decoder.notes:  # kept as Unicode, so that its encoding is settled once
            draft.write_text(decoder.decode(upload.read_bytes(), upload), encoding="utf-8")
        else:
            shutil.copyfile(upload, draft)
        draft.replace(_beside(campaign, suffix))
        for other in set(_SUFFIXES) - {suffix}:
            _beside(campaign, other).unlink(missing_ok=True)
    return Deck(deck.cards, notes)
