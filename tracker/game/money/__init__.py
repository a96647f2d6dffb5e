"""Purses and chests, and the deeds that earn extra shares and bonuses."""

from tracker.engine.topics import MONEY, Topic

TOPICS = (
    Topic("deed", MONEY, 10, "List deeds."),
    Topic("award", MONEY, 20, "Award extra shares and bonuses."),
    Topic("purse", MONEY, 40, "Payments and statements."),
    Topic("account", MONEY, 42, "Owners, the Crown, a moneylender."),
)
