"""The game: for each subject its commands, events, `decide` and `evolve`. Pure."""
