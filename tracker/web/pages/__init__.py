"""The pages to read, which the server and the chronicle share."""
