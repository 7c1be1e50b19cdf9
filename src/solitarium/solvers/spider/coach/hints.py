"""Hints that never lead round in a circle, though nothing is remembered between them.

A search from one move along its own line may prefer another line, which may lead back. So a hint
is a rehearsal: plan, make the first move, plan again, until something is done that cannot be
undone. From any position on that path the rehearsal is the rest of the path. If it circles or
runs long, the next effort on the list is tried. Following hints therefore either moves to an
earlier effort or shortens the path, and never meets a position twice.
"""

from solitarium.core.words import phrase
from solitarium.games.spider.cards import SETS
from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import View
from solitarium.solvers.advice import Hint
from solitarium.solvers.spider.coach.efforts import FULL, Effort
from solitarium.solvers.spider.coach.imagining import after, turning
from solitarium.solvers.spider.coach.reasons import reason

#: Each effort, and the most moves to rehearse with it.
_REHEARSALS = (
    (FULL, 14),
    (Effort(search=1000), 40),
    (Effort(search=300), 60),
    (Effort(search=100), 60),
    (Effort(search=30), 60),
    (Effort(search=5), 60),
)


def hint(view: View) -> Hint[Move]:
    """The coach's moves up to the next turned card, finished set or deal, and the reason."""
    if len(view.sets) == SETS:
        return Hint((), phrase("The game is won: there is nothing left to play."))
    if not view.legal_moves:
        return Hint((), phrase("No move is left."))
    for effort, most in _REHEARSALS:
        line, end = _rehearse(view, effort, most)
        if line:
            return Hint(line, reason(view, end, deals=line[-1].is_deal))
    return Hint((), phrase("Nothing helps: the coach finds no way to turn a card or finish a set."))


def _rehearse(start: View, effort: Effort, most: int) -> tuple[tuple[Move, ...], View]:
    """The path, or no moves if it fails, and the view before anything unseen shows."""
    from solitarium.solvers.spider.coach.thinking import plan

    path: dict[View, Move] = {}
    view = start
    while len(path) < most and view not in path and (line := plan(view, effort)):
        move = path[view] = line[0]
        if not move.is_deal:
            view = after(view, move)
        if move.is_deal or turning(view) or view.sets != start.sets:
            return tuple(path.values()), view
    return (), start
