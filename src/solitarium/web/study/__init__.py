"""Spider's analysis board and its editor. Nothing of them is stored: a position is in its link."""
