"""Helpers that know nothing of the game: files, text and quoting."""
