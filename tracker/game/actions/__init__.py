"""Actions: what befalls each character in a fight."""

from tracker.engine.topics import AT_THE_TABLE, Topic

TOPICS = (Topic("action", AT_THE_TABLE, 50, "Actions: what befalls each character."),)
