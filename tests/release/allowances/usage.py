"""Where Typer's help differs from that of the releases."""


def the_help_lists_h_as_a_flag(difference):
    """A topic typed alone prints its help."""
    return (difference.was, difference.got) == (
        "  --help           Show this help. So does -h.",
        "  -h, --help       Show this help.",
    )


ALLOWANCES = (the_help_lists_h_as_a_flag,)
