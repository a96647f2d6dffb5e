"""Fleets, and refitting them for a new game."""

from tracker.engine.topics import SHIPS_AND_PEOPLE, Topic

TOPICS = (Topic("standings", SHIPS_AND_PEOPLE, 60, "How each fleet and character has done."),)
