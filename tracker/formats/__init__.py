"""Other programs' files: rosters, the card list and exports."""
