"""Changing a campaign: recording, undoing, correcting and recovering."""
