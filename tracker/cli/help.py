"""The pages of `--help`, made from the topics and the declarations."""

from collections.abc import Iterable, Sequence

from tracker.cli.app import WORDS
from tracker.cli.options import CAMPAIGN, COMPLETION, EVERYWHERE, HELP, VERSION
from tracker.cli.output import page_width, wrap
from tracker.engine.inputs import Declaration, Input
from tracker.engine.topics import SECTIONS, Topic

_ABOUT = "Keep the books of a naval campaign: boardings, careers and prize money."
_WIDEST_TERM = 28  # a longer one has its line to itself


def _term(each: Input) -> str:
    return each.label if each.positional else f"{each.shown_as} {each.label}".rstrip()


def _in_usage(each: Input) -> str:
    term = _term(each) if each.required else f"[{_term(each)}]"
    return f"{term}..." if each.many else term


def usage_terms(inputs: Sequence[Input]) -> list[str]:
    """Arguments, then options, then any inner command, which must follow `--`."""
    from tracker.services.declarations import InnerCommand

    arguments, options, inner = [], [], []
    for each in inputs:
        if isinstance(each.kind, InnerCommand):
            inner.append(f"-- {_in_usage(each)}")
        elif each.positional:
            arguments.append(_in_usage(each))
        else:
            options.append(_in_usage(each))
    return [*arguments, *options, *inner]


def _paragraph(text: str) -> str:
    """Lines that are indented or set in columns stay as they were written."""
    lines = text.splitlines()
    if "  " not in text:
        lines = wrap(" ".join(lines), page_width() - 2)
    return "\n".join(f"  {line}" for line in lines)


def _section(title: str, rows: Sequence[tuple[str, str]], least: int = 0) -> str:
    if not rows:
        return ""
    column = max([least, *(len(term) for term, _ in rows if len(term) <= _WIDEST_TERM)])
    lines = [f"{title}:"]
    for term, text in rows:
        if len(term) > column:
            lines.append(f"  {term}")
            term = ""
        for line in wrap(text, max(20, page_width() - column - 4)):
            lines.append(f"  {term:<{column}}  {line}".rstrip())
            term = ""
    return "\n".join(lines)


def _inputs(title: str, inputs: Iterable[Input]) -> str:
    return _section(title, [(_term(each), each.help) for each in inputs])


def _page(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def main_page() -> str:
    sections = [
        _section(
            section,
            [(topic.word, topic.summary) for topic in WORDS.values() if topic.section == section],
            least=max(map(len, WORDS)),
        )
        for section in SECTIONS
    ]
    return _page(
        "Usage: tracker [OPTIONS] COMMAND [ARGS]...",
        _paragraph(_ABOUT),
        _inputs("Options", (*EVERYWHERE, VERSION, *COMPLETION)),
        *sections,
        _paragraph("New here? Try: tracker demo"),
        _paragraph("A first night needs only serve, or else init, ship, character and play."),
        _paragraph("Every command has examples: tracker board roll --help"),
    )


def topic_page(topic: Topic, commands: Iterable[Declaration]) -> str:
    return _page(
        f"Usage: tracker {topic.word} [OPTIONS] COMMAND [ARGS]...",
        _paragraph(topic.summary),
        _inputs("Options", EVERYWHERE),
        _section("Commands", [(each.name.partition(" ")[2], each.summary) for each in commands]),
    )


def command_page(command: Declaration) -> str:
    needed = [each for each in command.inputs if each.positional or each.required]
    options = [each for each in command.inputs if not each.positional]
    shared = EVERYWHERE if command.has_json else (CAMPAIGN, HELP)
    return _page(
        " ".join(["Usage: tracker", command.name, "[OPTIONS]", *usage_terms(needed)]),
        *map(_paragraph, command.help.split("\n\n")),
        _inputs("Arguments", (each for each in command.inputs if each.positional)),
        _inputs("Options", (*options, *shared)),
        "\n".join(["Examples:", *(f"  tracker {example}" for example in command.examples)]),
    )
