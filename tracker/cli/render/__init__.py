"""Answers as people read them. Each function takes what `--json` would print."""
