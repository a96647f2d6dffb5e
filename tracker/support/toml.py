"""Reading TOML. Everyday commands read none, and start sooner without the parser."""

from typing import Any


def read_toml(text: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(text)
