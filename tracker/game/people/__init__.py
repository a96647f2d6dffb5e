"""Characters and crew pieces: their service, wounds and deaths."""

from tracker.engine.topics import SHIPS_AND_PEOPLE, Topic

TOPICS = (
    Topic("crew", SHIPS_AND_PEOPLE, 20, "Add and move crew pieces."),
    Topic("character", SHIPS_AND_PEOPLE, 30, "Add characters; wounds, capture, careers."),
)
