"""Sending an export to a file or down a pipe."""

from tracker.cli.piped import deliver as deliver
