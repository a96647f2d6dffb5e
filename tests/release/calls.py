"""Calls on a campaign, and their outcomes, as plain data. This runs on any release.

A call is a `method` of `Campaign` with its `args` and keywords (`with`). It is made in Python,
unless it also has the `words` of a command line or an HTTP `request`, which then stand for it.
"""

import io
import json
import re
import shutil
import subprocess
import sys
from contextlib import closing, redirect_stderr, redirect_stdout
from datetime import UTC, datetime
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from tracker import Campaign, TrackerError
from tracker.cli import main

PUBLIC_ERRORS = ("NeedsConsent", "Refusal", "FileProblem")
CAMPAIGN = Path("campaign.db")
WRITTEN = Path("written")  # where calls put the files that they make
_UPLOAD_FOLDER = re.compile(rb'[^" ]*tracker-\w+[\\/]+\d+[\\/]+')  # it has a random name
_SERVE = ["serve", "--json", "--no-open", "--port", "0"]


def clock():
    """With the time fixed, two logs of the same bytes have the same hashes too."""
    return datetime(2000, 1, 1, tzinfo=UTC)


def stopped_clock():
    """For the terminal and the server, which cannot be given a clock."""
    return mock.patch("tracker.services.recording.datetime", SimpleNamespace(now=lambda _: clock()))


def as_json(value):
    return json.loads(json.dumps(value))


def _cells(workbook):
    from openpyxl import load_workbook

    return {
        sheet.title: json.loads(json.dumps(list(sheet.values), default=str))
        for sheet in load_workbook(io.BytesIO(workbook))
    }


def _content(file):
    """What a program would read from it. A page is for people, and only has to be there."""
    if file.suffix == ".xlsx":
        return _cells(file.read_bytes())
    if file.suffix == ".db":
        with Campaign.open(file) as copy:
            return list(copy.export_log())[-1]
    text = file.read_bytes().decode()
    return (
        text.lower().startswith("<!doctype html>") if file.suffix == ".html" else text.split("\n")
    )


def _multipart(request):
    parts = [('name="args"', json.dumps(request["body"]).encode())]
    for name, file in request["uploads"].items():
        parts.append((f'name="{name}"; filename="{file}"', Path(file).read_bytes()))
    heading = "--edge\r\nContent-Disposition: form-data; {}\r\n\r\n"
    body = b"".join(heading.format(names).encode() + data + b"\r\n" for names, data in parts)
    return body + b"--edge--\r\n", "multipart/form-data; boundary=edge"


class FrontEnds:
    """Python, the terminal and a server, all on the campaign in the current folder."""

    def __init__(self):
        self.campaign = Campaign.open(CAMPAIGN, clock=clock)
        self._server = None

    def replace_campaign(self, file):
        self.campaign.close()
        for safety_copy in Path().glob(f"{CAMPAIGN}.safety*"):
            safety_copy.unlink()
        file.replace(CAMPAIGN)
        self.campaign = Campaign.open(CAMPAIGN, clock=clock)

    def close(self):
        self.campaign.close()
        if self._server:
            self._server.terminate()
            self._server.communicate()

    def outcome_of(self, call):
        for name, text in call.get("files", {}).items():
            Path(name).write_text(text, encoding="utf-8")
        WRITTEN.mkdir()
        if "words" in call:
            outcome = self._typed(call["words"], call.get("stdin", ""))
        else:
            outcome = self._sent(call["request"]) if "request" in call else self._called(call)
        made = [file for file in sorted(WRITTEN.iterdir()) if ".db." not in file.name]
        if made:
            outcome["wrote"] = {file.name: _content(file) for file in made}
        shutil.rmtree(WRITTEN)
        return outcome

    def _called(self, call):
        try:
            result = getattr(self.campaign, call["method"])(*call["args"], **call["with"])
        except TrackerError as error:
            kinds = (kind.__name__ for kind in type(error).__mro__)
            return {
                "error": next(kind for kind in kinds if kind in PUBLIC_ERRORS),
                "message": error.message,
                "hint": error.hint,
                "first": list(getattr(error, "first", ())),
                "preview": as_json(getattr(error, "preview", None)),
            }
        if isinstance(result, Campaign):
            with result:
                result = result.currency
        elif isinstance(result, bytes):
            result = _cells(result)
        return {"answer": as_json(result)}

    def _typed(self, words, stdin):
        out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""), io.StringIO()
        piped = mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        with redirect_stdout(out), redirect_stderr(err), piped, stopped_clock():
            status = main(words)
        out.flush()
        printed = out.buffer.getvalue().decode()
        outcome = {"status": status, "stderr": err.getvalue().splitlines()}
        if "--json" in words and printed[:1] in ("[", "{"):
            return outcome | {"preview" if status else "answer": json.loads(printed)}
        return outcome | {"stdout": printed.splitlines()}

    def _sent(self, request):
        if not self._server:
            self._server = subprocess.Popen(
                [sys.executable, "-P", __file__], stdout=subprocess.PIPE, text=True
            )
            self._joined = json.loads(self._server.stdout.readline())
        keys, seat = self._joined["keys"], request["seat"]
        headers = {"Authorization": f"Bearer {(keys | keys['players']).get(seat)}"}
        body = None
        if request.get("uploads"):
            body, headers["Content-Type"] = _multipart(request)
        elif "body" in request:
            body, headers["Content-Type"] = json.dumps(request["body"]), "application/json"
        address = self._joined["url"].removeprefix("http://")
        with closing(HTTPConnection(address, timeout=60)) as connection:
            connection.request("GET" if body is None else "POST", request["path"], body, headers)
            reply = connection.getresponse()
            data, kind = reply.read(), reply.headers.get_content_type()
        outcome = {"status": reply.status, "type": kind}
        if kind == "application/json":
            data = _UPLOAD_FOLDER.sub(b"", data)
            return outcome | (
                {"answer": json.loads(data)} if reply.status < 400 else json.loads(data)
            )
        if request.get("download"):
            (WRITTEN / request["download"]).write_bytes(data)
        return outcome


if __name__ == "__main__":
    with stopped_clock():
        sys.exit(main(_SERVE))
