"""The campaign file: the log, projections, migration, backup and verification."""
