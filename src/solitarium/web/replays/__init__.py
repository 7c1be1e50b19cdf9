"""Looking back on a game: its replay, its review, a link to share, and playing on from a step."""
