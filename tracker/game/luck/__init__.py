"""Luck: how everyone's dice fell, and what came of them against the odds."""

from tracker.engine.topics import HISTORY, Topic

TOPICS = (Topic("luck", HISTORY, 35, "Whose dice were kind, and whether they are fair."),)
