"""The questions about purses and awards."""
