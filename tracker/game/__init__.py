"""The game: a folder for each subject, with its records, events, commands and sentences. Pure."""
