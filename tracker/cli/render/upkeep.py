"""Reports on the campaign file."""

from tracker.cli.output import Json, Out
from tracker.shell import quote
from tracker.text import plural


def _fingerprint(out: Out, report: Json) -> None:
    out.say(f"Fingerprint: {report['fingerprint']}")


def _entries(report: Json) -> str:
    return plural(report["entries"], "entry", "entries")


def verified(out: Out, report: Json) -> None:
    if report["ok"]:
        out.say(f"All is well: {_entries(report)}, {plural(report['events'], 'event')}.")
        _fingerprint(out, report)
        out.say("Only a fingerprint kept elsewhere shows up a rewrite of the whole log.", "quiet")


def rebuilt(out: Out, report: Json) -> None:
    out.say(f"The books are worked out afresh from {_entries(report)}.")


def copied(out: Out, report: Json) -> None:
    out.say(f"Wrote {report['file']}, with {_entries(report)}.")
    _fingerprint(out, report)


def recovered(out: Out, report: Json) -> None:
    copied(out, report)
    for note in report["notes"]:
        out.say(note)
    if report["whole"]:
        out.say("Nothing was lost.")
    out.say("To play on in it:")
    out.command(f"tracker play --campaign {quote(report['file'])}")


def forked(out: Out, report: Json) -> None:
    out.say(
        f"Wrote {report['file']}, with the story up to {report['at'] or 'now'}. To play on in it:"
    )
    out.command(f"tracker play --campaign {quote(report['file'])}")
