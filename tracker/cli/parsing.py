"""Finding the command that a line names. The game is imported only once a topic is typed."""

import os
import sys
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from tracker.cli.app import WORDS
from tracker.cli.calls import Call as Call
from tracker.cli.calls import WrongUsage
from tracker.cli.options import CAMPAIGN, COMPLETION, EVERYWHERE, HELP, JSON, VERSION, flags_of
from tracker.cli.output import heard_or_not

if TYPE_CHECKING:
    from tracker.cli.commands import Offered

_COMPLETING = "_TRACKER_COMPLETE"  # the shell sets this when Tab is pressed


def _print(text: str) -> int:
    with heard_or_not(sys.stdout):
        print(text)
    return 0


def _take_common_options(words: list[str]) -> list[str]:
    """Remove and return any `--json` and `--campaign` that come before the next word."""
    taken = []
    while words and (words[0] == JSON.shown_as or words[0].split("=")[0] == CAMPAIGN.shown_as):
        count = 2 if words[0] == CAMPAIGN.shown_as else 1
        taken += words[:count]
        del words[:count]
    if words[:1] == ["--"]:
        del words[0]
    return taken


def _unknown(word: str, known: Collection[str], topic: str = "") -> WrongUsage:
    from difflib import get_close_matches

    what = "command"
    if word.startswith("-"):
        what, known = "option", [each.shown_as for each in (*EVERYWHERE, VERSION)]
    message = f"No such {what} {word!r}."
    if near := get_close_matches(word, known):
        message += f" Did you mean {' or '.join(map(repr, near))}?"
    return WrongUsage(message, topic)


def _without_topic(words: list[str]) -> int:
    from tracker.cli.help import main_page

    if not words:
        raise WrongUsage("Missing command.", page=main_page())
    if words[0] in flags_of(HELP):
        return _print(main_page())
    if words[0] == VERSION.shown_as:
        from importlib.metadata import version

        return _print(f"boarding-tracker {version('boarding-tracker')}")
    if words[0] in [each.shown_as for each in COMPLETION]:
        from tracker.cli.completion import serve_shell

        return serve_shell(words)
    raise _unknown(words[0], WORDS)


def _without_command(topic: str, commands: "dict[str, Offered]", words: list[str]) -> int:
    from tracker.cli.help import topic_page

    page = topic_page(WORDS[topic], [command.declaration for command in commands.values()])
    if not words:
        raise WrongUsage("Missing command.", topic, page=page)
    if words[0] in flags_of(HELP):
        return _print(page)
    raise _unknown(words[0], [name.partition(" ")[2] for name in commands], topic)


def _call(command: "Offered", words: list[str]) -> Call | int:
    from tracker.cli.arguments import paths_among, read_values, sort_words

    declaration = command.declaration
    typed = sort_words(declaration, words)
    if typed[HELP.name]:
        from tracker.cli.help import command_page

        return _print(command_page(declaration))
    args = read_values(declaration, typed)
    campaign = args.pop(CAMPAIGN.name)
    files = paths_among(declaration, args)
    return Call(declaration.name, args, command.handler, typed[JSON.name], campaign, files)


def parse(words: Sequence[str]) -> Call | int:
    """The call that a command line stands for, or an exit status if it only asked for help."""
    if os.environ.get(_COMPLETING):
        from tracker.cli.completion import serve_shell

        return serve_shell(words)
    rest = list(words)
    common = _take_common_options(rest)
    if not rest or rest[0] not in WORDS:
        return _without_topic(rest)

    from tracker.cli.catalogue import commands_under

    topic = rest.pop(0)
    commands = commands_under(topic)
    after_topic = list(rest)
    between = _take_common_options(rest)
    if rest and (command := commands.get(f"{topic} {rest[0]}")):
        return _call(command, [*common, *between, *rest[1:]])
    if topic in commands:
        return _call(commands[topic], [*common, *after_topic])
    return _without_command(topic, commands, rest)
