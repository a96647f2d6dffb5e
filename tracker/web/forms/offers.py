"""All that the game master can do from a form, and finding it by a few words."""

from functools import cache
from typing import NamedTuple

from tracker.engine.inputs import Declaration, declare
from tracker.engine.topics import AT_THE_TABLE, HISTORY, MISTAKES, SECTIONS, THE_FILE, Topic
from tracker.game import subjects
from tracker.game.catalogue import COMMANDS
from tracker.queries.catalogue import QUERIES
from tracker.services import declarations
from tracker.services.runs import RUNS
from tracker.support.text import close_to, words
from tracker.web.forms import own_commands
from tracker.web.forms.titles import ALSO_CALLED, title_of
from tracker.web.forms.wording import in_plain_words


class Offer(NamedTuple):
    declaration: Declaration
    section: str
    screen: str | None = None  # under the seat's path, if it has a screen in place of a form

    @property
    def name(self) -> str:
        return self.declaration.name

    @property
    def title(self) -> str:
        return self.declaration.title

    @property
    def summary(self) -> str:
        return in_plain_words(self.declaration.summary, self.declaration)


@cache
def _topics() -> dict[str, Topic]:
    return {topic.word: topic for topic in subjects.topics()}


def _under_its_topic(declaration: Declaration, otherwise: str) -> Offer:
    topic = _topics().get(declaration.name.split()[0])
    return Offer(declaration, topic.section if topic else otherwise)


def offers() -> dict[str, Offer]:
    """By the command's name. Those that write come before those that only look."""
    found = [_under_its_topic(each.declaration(), AT_THE_TABLE) for each in COMMANDS.values()]
    found += [Offer(each, AT_THE_TABLE) for each in RUNS]
    found += [
        Offer(each, MISTAKES)
        for each in vars(declarations).values()
        if isinstance(each, Declaration)
    ]
    found += [
        _under_its_topic(query.declaration, HISTORY)
        for query in QUERIES.values()
        if query.declaration.examples
    ]
    by_name = {offer.name: offer for offer in found}
    for name, (screen, summary) in own_commands.SCREENS.items():
        section = AT_THE_TABLE if screen == "/" else THE_FILE
        known = by_name[name].declaration if name in by_name else None
        title = known.title if known else title_of(name)
        declared = declare(name, summary, (), (), title, tuple(ALSO_CALLED.get(name, "").split()))
        by_name[name] = Offer(declared, section, screen)
    return by_name


def declared() -> dict[str, Declaration]:
    """Every command that the tool may spell in a line of its own."""
    spelt = {name: offer.declaration for name, offer in offers().items()}
    return spelt | {name: command.declaration() for name, command in COMMANDS.items()}


def story_commands() -> list[Offer]:
    """Those that a correction can put into the story."""
    found = (Offer(each.declaration(), "") for name, each in COMMANDS.items() if name != "init")
    return sorted(found, key=lambda offer: offer.title)


def by_section() -> dict[str, list[Offer]]:
    sections: dict[str, list[Offer]] = {section: [] for section in SECTIONS}
    for offer in offers().values():
        sections[offer.section].append(offer)
    for listed in sections.values():
        listed.sort(key=lambda offer: (offer.name in QUERIES, offer.title))
    return sections


def _known_by(offer: Offer) -> tuple[list[str], list[str]]:
    """The words that name it, and the words that only describe it."""
    naming = f"{offer.title} {offer.name} {' '.join(offer.declaration.synonyms)}"
    return words(naming), words(offer.declaration.help)


def _score(wanted: list[str], offer: Offer) -> int:
    naming, describing = _known_by(offer)
    score = 0
    for word in wanted:
        if word in naming:
            score += 10
        elif any(known.startswith(word) for known in naming):
            score += 6
        elif any(known.startswith(word) for known in describing):
            score += 2
    return score + 5 if wanted == words(offer.name) else score


def search(text: str) -> list[Offer]:
    """The best matches first. Other words, such as a ship's name, do no harm."""
    every = list(offers().values())
    typed = words(text)[:12]
    wanted = [word for word in typed if word not in ("a", "an", "the", "to", "of")] or typed
    if not any(_score(wanted, offer) for offer in every):
        vocabulary = {word for offer in every for word in _known_by(offer)[0]}
        wanted = [near for word in wanted for near in close_to(word, vocabulary, 0.75)[:1]]
    scored = [(score, offer) for offer in every if (score := _score(wanted, offer))]
    return [offer for _, offer in sorted(scored, key=lambda pair: -pair[0])]
