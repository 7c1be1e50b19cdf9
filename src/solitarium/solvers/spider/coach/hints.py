"""A hint: the coach's line to the next turned card, finished set or deal.

None of those can be taken back, so whoever plays whole hints cannot go round in a circle.
"""

from collections.abc import Sequence

from solitarium.core.words import phrase
from solitarium.games.spider.cards import SETS
from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import View
from solitarium.solvers.advice import Hint
from solitarium.solvers.spider.coach.efforts import FULL
from solitarium.solvers.spider.coach.reasons import reason
from solitarium.solvers.spider.coach.views import after


def hint(view: View) -> Hint[Move]:
    """The coach's moves up to the next turned card, finished set or deal, and the reason.

    Play them all before asking again: from halfway along, it may choose another way.
    """
    from solitarium.solvers.spider.coach.planning import plan

    if len(view.sets) == SETS:
        return Hint((), phrase("The game is won: there is nothing left to play."))
    if not view.legal_moves:
        return Hint((), phrase("No move is left."))
    if line := plan(view, FULL):
        return explained(view, line)
    return Hint((), phrase("Nothing helps: the coach finds no way to turn a card or finish a set."))


def explained(view: View, line: Sequence[Move]) -> Hint[Move]:
    """A line of the coach's, or the rest of one, with its reason."""
    end = view
    for move in line:
        end = end if move.is_deal else after(end, move)
    return Hint(tuple(line), reason(view, end, deals=line[-1].is_deal))
