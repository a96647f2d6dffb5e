"""The commands about characters and crew pieces."""
