"""Each player's own statistics and history."""
