"""Hints and questions to the solver, answered without stalling play."""
