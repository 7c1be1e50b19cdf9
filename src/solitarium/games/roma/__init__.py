"""EQUALIS "Roma": number, operation and equals cards, laid out as a crossword of equalities."""
