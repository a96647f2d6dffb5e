"""A module for each flow. A new one is found by itself, and registers in `guide.flow`."""
