"""The campaign as web pages."""
