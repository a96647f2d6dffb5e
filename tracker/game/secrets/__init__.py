"""Entries that are kept from the players, and how they come to light."""

from tracker.engine.topics import HISTORY, Topic

TOPICS = (Topic("reveal", HISTORY, 45, "Let the players see a secret."),)
