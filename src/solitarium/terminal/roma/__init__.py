"""Roma in a terminal."""
