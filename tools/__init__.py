"""Scripts that set up, build and check a clone. None of this is installed."""
