"""Every command that people can give, for any front end: the game's, the queries and the rest."""

from tracker.engine.inputs import Declaration
from tracker.engine.topics import MISTAKES
from tracker.game.catalogue import COMMANDS
from tracker.queries.catalogue import QUERIES
from tracker.services.declarations import ALL, CORRECTIONS
from tracker.services.topics import TOPICS


def declarations(word: str | None = None) -> dict[str, Declaration]:
    """By their names: all of them, or those that start with this word."""

    def wanted(name: str) -> bool:
        return word in (None, name.split()[0])

    found = [command.declaration() for name, command in COMMANDS.items() if wanted(name)]
    found += ALL
    found += (query.declaration for query in QUERIES.values() if query.declaration.examples)
    if wanted("export"):  # it loads every subject's views
        from tracker.formats.books import export_declarations

        found += export_declarations()
    return {each.name: each for each in found if wanted(each.name)}


def section_of(name: str) -> str:
    """Where a list of whole commands has it. A correction stands apart from its topic."""
    corrects = any(each.name == name for each in CORRECTIONS)
    return MISTAKES if corrects else TOPICS[name.split()[0]].section
