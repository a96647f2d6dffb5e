"""Prize money, and its division among a ship's company."""

from tracker.engine.topics import MONEY, Topic

TOPICS = (Topic("prize", MONEY, 30, "Prizes waiting, and dividing them."),)
