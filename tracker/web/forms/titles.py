"""Titles for links."""

import re


def once_more(title: str) -> str:
    """`Add another ship`, or else `Let days pass again`."""
    another, found = re.subn(r"^(\w+) an? ", r"\1 another ", title)
    return another if found else f"{title} again"
