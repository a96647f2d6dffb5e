"""Writing to the books: recording, undoing and correcting, each inside one transaction."""
