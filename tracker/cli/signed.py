"""A flag whose number may carry a sign, which makes it a change."""

from typing import Any

import typer


def _number(typed: str) -> int | str:
    try:
        number = int(typed)
    except ValueError:
        raise typer.BadParameter(f"{typed!r} is not a whole number, like 20, +5 or -5.") from None
    return f"{typed.strip()[0]}{abs(number)}" if typed.strip()[0] in "+-" else number


def signed_option(help: str) -> Any:
    return typer.Option(
        metavar="N", help=f"{help} +N or -N changes it.", parser=_number, show_default=False
    )
