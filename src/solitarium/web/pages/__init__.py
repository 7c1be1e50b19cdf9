"""The pages that every game has: its table and its rules."""
