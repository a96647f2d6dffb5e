"""The sample campaign's script, which each front end plays in its own way."""

from pathlib import Path


def sample_script() -> list[str]:
    """Commands as typed after `tracker`, blank lines, and headings that start with `# `."""
    return Path(__file__).with_name("sample.txt").read_text(encoding="utf-8").splitlines()
