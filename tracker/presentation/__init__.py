"""What a message, a suggestion and a column are. Each front end draws them in its own way."""
