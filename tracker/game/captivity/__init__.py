"""Prisoners and ransoms."""

from tracker.engine.topics import SHIPS_AND_PEOPLE, Topic

TOPICS = (
    Topic("prisoner", SHIPS_AND_PEOPLE, 40, "List, hand over and free prisoners."),
    Topic("ransom", SHIPS_AND_PEOPLE, 50, "Demand and pay ransoms."),
)
