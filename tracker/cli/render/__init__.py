"""Results, as a terminal shows them.

Each module imports its results' types for the type checker only, so that showing one result does
not load the queries and services behind all the others.
"""
