"""Rooms, in which friends or a class play the same deal."""
