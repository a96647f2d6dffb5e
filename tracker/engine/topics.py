"""The first words of commands, as the help lists them. This loads quickly, and imports no game."""

from typing import NamedTuple

AT_THE_TABLE = "At the table"
SHIPS_AND_PEOPLE = "Ships and people"
MONEY = "Money"
HISTORY = "History"
MISTAKES = "Mistakes"
THE_FILE = "The campaign file"
SECTIONS = (AT_THE_TABLE, SHIPS_AND_PEOPLE, MONEY, HISTORY, MISTAKES, THE_FILE)


class Topic(NamedTuple):
    word: str
    section: str
    position: int  # in its section, lowest first
    summary: str
