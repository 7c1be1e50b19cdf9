"""The pages, and whatever joins several subjects."""
