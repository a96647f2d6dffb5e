"""Bringing a campaign in progress over from a spreadsheet."""

from tracker.engine.topics import THE_FILE, Topic

TOPICS = (Topic("import", THE_FILE, 50, "Read a roster, fleets or an exported log."),)
