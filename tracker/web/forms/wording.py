"""A message in the words of one command's form."""

from tracker.engine.inputs import Declaration
from tracker.presentation.messages import for_a_page


def in_plain_words(text: str, declaration: Declaration) -> str:
    return for_a_page(text, declaration.titles)
