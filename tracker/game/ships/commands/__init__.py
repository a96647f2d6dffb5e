"""The commands about ships."""
