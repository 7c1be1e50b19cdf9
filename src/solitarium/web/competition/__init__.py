"""Leaderboards, the daily deal and the proof of a fair shuffle."""
