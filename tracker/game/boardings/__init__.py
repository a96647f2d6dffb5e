"""Boardings: ship against ship, round by round."""

from tracker.engine.topics import AT_THE_TABLE, Topic

TOPICS = (Topic("board", AT_THE_TABLE, 40, "Boardings, ship against ship."),)
