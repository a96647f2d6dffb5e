"""An export that cannot be written says why, and leaves the old file as it was."""

import errno
import os
from pathlib import Path

import pytest

from tests.helpers import process


@pytest.mark.parametrize("room", [0, 1_000, 6_000])
def test_a_workbook_on_a_full_disk(sample, room):
    resource = pytest.importorskip("resource")
    Path("books.xlsx").write_text("old")
    result = process(
        *("export", "workbook", "--output", "books.xlsx"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},  # it would be left cut short
    )
    message, hint = result.stderr.splitlines()
    assert result.returncode == 1 and message.endswith("is full.") and "Free some space" in hint
    assert Path("books.xlsx").read_text() == "old"


@pytest.mark.parametrize(
    "command", ["export workbook --output", "export ships --output", "chronicle"]
)
def test_over_a_file_that_another_program_has_open(zephyr, monkeypatch, command):
    def denied(*_):
        raise PermissionError(errno.EACCES, "Access is denied")  # as Windows answers

    Path("books.xlsx").write_text("old")
    monkeypatch.setattr(Path, "replace", denied)
    zephyr.refuses(f"{command} books.xlsx", "open in Excel or another program")
    zephyr.refuses(f"{command} new.xlsx", "Check the path")
    assert Path("books.xlsx").read_text() == "old"
