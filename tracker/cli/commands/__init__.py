"""A file for each group of commands. Loading one declares them; see `frame`."""
