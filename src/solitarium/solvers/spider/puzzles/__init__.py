"""Spider's puzzles: what each asks, the search that proves its answer, and drawing them."""
