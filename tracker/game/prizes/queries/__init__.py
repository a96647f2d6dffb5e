"""The questions about prizes and their divisions."""
