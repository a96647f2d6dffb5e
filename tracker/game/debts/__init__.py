"""Debts between characters, ships and accounts."""

from tracker.engine.topics import MONEY, Topic

TOPICS = (Topic("debt", MONEY, 44, "Loans and other debts."),)
