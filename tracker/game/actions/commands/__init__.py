"""The commands of an action, a module for each stage."""
