"""The guided game, which builds the rule sheet's two example equalities in three moves.

Its tables are made here by the real rules and sent with the page, so no game is stored.
"""

from typing import Any

from solitarium.core.words import Phrase, phrase
from solitarium.games.roma.deals import read_deal
from solitarium.web.http.api import say

_DEAL = {
    "numbers": ["16", "{4,5,6}", "4", "{7,8,9}", "7", "{10,11,12}", "20", "6", "9", "1"],
    "operations": ["-", "+", "-", "+", "-", "+", "+"],
    "equals": 4,
}

#: Each thing said, with the moves that it asks for.
_LESSONS: tuple[tuple[Phrase, tuple[str, ...]], ...] = (
    (
        phrase(
            "Roma is a crossword of true equalities. Drag the 16 to the marked cell, or pick "
            "its pile and then the cell. Then lay the minus sign. Laying is free."
        ),
        ("number 0,4", "operation 0,1"),
    ),
    (
        phrase("This multi-value card can be 4, 5 or 6. Lay it, then choose 5. That is free too."),
        ("number 0,2", "value 0,2 5"),
    ),
    (
        phrase(
            "Follow the marks. In the end numbers and signs must take turns, but while you "
            "play anything may lie on the table."
        ),
        ("operation 0,3", "number 0,0", "operation 0,5", "number 0,6", "number 0,7"),
    ),
    (
        phrase("Lines read downwards too, and cross at a shared card. Build one from the corner."),
        ("operation 1,0", "number 2,0", "operation 3,0", "number 4,0", "number 5,0"),
    ),
    (
        phrase(
            "We want the 16 in the corner. Drop it on the 4 to swap them. "
            "That costs one of your 40 moves."
        ),
        ("swap 0,4 0,0",),
    ),
    (
        phrase("Move the last 7 one cell along: your second move. Lay an equals sign in the gap."),
        ("move 0,7 0,8", "equals 0,7"),
    ),
    (
        phrase(
            "The line is false: one side makes 8 and the other 7. The marked multi-value card "
            "offers the value that puts it right. Press its 8."
        ),
        ("value 0,6 8",),
    ),
    (
        phrase("Your first point! Now move the 6 down, your third move, and lay an equals sign."),
        ("move 5,0 6,0", "equals 5,0"),
    ),
    (
        phrase(
            "Two equalities in three moves! To win, build at least 10 in one crossword, with no "
            "card left over, and press Finish."
        ),
        (),
    ),
)


def steps() -> list[dict[str, Any]]:
    """Each step's words and moves, with the table before them and the table after each."""
    table, made = read_deal(_DEAL), []
    for words, moves in _LESSONS:
        tables = [table.view.to_dict()]
        for move in moves:
            table = table.play(move)
            tables.append(table.view.to_dict())
        made.append({"text": say(words), "moves": moves, "tables": tables})
    return made
