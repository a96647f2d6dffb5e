"""The commands that take and divide prizes."""
