"""A hint: the coach's line to the next turned card, finished set or deal, told in stages."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from solitarium.core.words import phrase
from solitarium.games.spider.cards import SETS
from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import View
from solitarium.solvers.advice import Hint
from solitarium.solvers.spider.coach.chances import corrected, odds_of
from solitarium.solvers.spider.coach.efforts import HINT
from solitarium.solvers.spider.coach.parts import MOST_MOVES, first_part
from solitarium.solvers.spider.coach.reasons import reason
from solitarium.solvers.spider.coach.stages import stages_of
from solitarium.solvers.spider.coach.views import after

_ALTERNATIVES = 3


def hint(view: View) -> Hint[Move]:
    """The coach's moves up to the next turned card, finished set or deal, and the reason.

    It depends on the view alone. You may play all its moves, or ask again after any of them.
    """
    from solitarium.solvers.spider.coach.cycles import plan_without_cycles
    from solitarium.solvers.spider.coach.planning import plans

    if len(view.sets) == SETS:
        return Hint((), phrase("The game is won: there is nothing left to play."), chance=1.0)
    if not view.legal_moves:
        return Hint((), phrase("No move is left."), chance=0.0)
    best = plan_without_cycles(view, HINT)
    if best is None:
        nothing = phrase("Nothing helps: the coach finds no way to turn a card or finish a set.")
        return Hint((), nothing, chance=0.0)
    if best.is_certain:
        return replace(explained(view, first_part(view, best.moves)), chance=1.0)
    # Other plans are measured against this one. None is shown as better: if its odds were a shade
    # higher, they were not worth its moves.
    others = (
        other
        for other in plans(view, HINT)
        if other.moves != best.moves and len(other.moves) <= MOST_MOVES
    )
    odds = odds_of(view)
    alternatives = {
        other.moves: corrected(odds + min(other.win - best.win, 0), view.suits)
        for other in islice(others, _ALTERNATIVES)
    }
    return replace(
        explained(view, first_part(view, best.moves)),
        chance=corrected(odds, view.suits),
        alternatives=tuple(
            replace(explained(view, moves), chance=alternatives[moves])
            for moves in sorted(alternatives, key=alternatives.__getitem__, reverse=True)
        ),
    )


def explained(view: View, line: Sequence[Move]) -> Hint[Move]:
    """A line of the coach's, or the rest of one, with its reason and its stages."""
    end = view
    for move in line:
        end = end if move.is_deal else after(end, move)
    return Hint(
        tuple(line), reason(view, end, deals=line[-1].is_deal), tuple(stages_of(view, line))
    )
