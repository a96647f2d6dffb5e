"""Goods: cargo, guns, a jewel."""

from tracker.engine.topics import MONEY, Topic

TOPICS = (Topic("goods", MONEY, 46, "Cargo and other possessions."),)
