"""One reader a corpus format."""
