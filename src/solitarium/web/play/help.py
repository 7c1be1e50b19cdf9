"""The kinds of help that a room may switch off."""

from enum import StrEnum

from solitarium.core.words import phrase


class Help(StrEnum):
    HINTS = "hints"
    COACH = "coach"  #: watching it play, and any question to the solver
    ANALYSIS = "analysis"  #: the analysis board
    UNDO = "undo"  #: and restart


REFUSALS = {
    Help.HINTS: phrase("This room allows no hints."),
    Help.COACH: phrase("This room does not allow the coach or the solver."),
    Help.ANALYSIS: phrase("This room does not allow the analysis board."),
    Help.UNDO: phrase("This room allows no undo or restart."),
}
