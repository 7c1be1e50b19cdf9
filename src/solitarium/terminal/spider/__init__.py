"""Spider in a terminal."""
