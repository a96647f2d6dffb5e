import json
import os
import shutil

import pytest

from tests.helpers import ROOT, process


class NextRelease:
    """A copy of the package to edit, and to type commands at."""

    def __init__(self, folder):
        self.folder = folder
        self.environment = os.environ | {"PYTHONPATH": str(folder), "PYTHONIOENCODING": "utf-8"}
        for package in ("tracker", "migrations"):
            shutil.copytree(ROOT / package, folder / package)

    def write(self, file, text):
        (self.folder / "tracker" / file).write_text(text, encoding="utf-8")

    def append(self, file, text):
        path = self.folder / "tracker" / file
        path.parent.mkdir(exist_ok=True)
        with path.open("a", encoding="utf-8") as code:
            code.write(text)

    def edit(self, file, old, new):
        text = (self.folder / "tracker" / file).read_text(encoding="utf-8")
        assert text.count(old) == 1, f"{file} no longer has one {old!r}"
        self.write(file, text.replace(old, new))

    def __call__(self, *words, script=None, **variables):
        result = process(*words, env=self.environment | variables, encoding="utf-8", input=script)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def play(self, script):
        """Many commands in one process."""
        return self("play", script=script)

    def json(self, *words):
        return json.loads(self("--json", *words))


@pytest.fixture
def next_release(empty, tmp_path):
    return NextRelease(tmp_path / "next-release")
