"""Spider's puzzles, and what a player can learn from their own games: mistakes and accuracy."""
