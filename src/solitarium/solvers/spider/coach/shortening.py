"""A line with its needless moves taken out.

A move is restated as "this card goes on that one", which keeps its meaning when other moves
change. Then each is left out, or sent somewhere else, to see if fewer moves reach the same end.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solitarium.core.errors import IllegalMoveError
from solitarium.games.spider.cards import CARDS
from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import Table, View
from solitarium.solvers.spider.coach.views import table_of

_WINDOW = 24  # moves, within which a card must move again for the two to be merged
_LONGEST = 100  # the work grows with the cube of a line's length

#: The number of the card that moves, and of the card or the column's base that it goes on.
_Placing = tuple[int, int]


class _State(NamedTuple):
    table: Table
    piles: tuple[tuple[int, ...], ...]  #: each column's base, then its face-up cards, as numbers
    moves: tuple[Move, ...] = ()
    placings: tuple[_Placing, ...] = ()
    stopped: bool = False  #: whether a card has turned or a set has been finished

    def play(self, move: Move) -> "_State":
        table, piles, source = self.table.play(move), list(self.piles), move.source - 1
        carried = piles[source][-(move.count or 0) :]
        placing = (carried[0], piles[move.target - 1][-1])
        piles[source] = piles[source][: -len(carried)]
        piles[move.target - 1] += carried
        turned = table.columns[source].face_down != self.table.columns[source].face_down
        stopped = turned or table.sets != self.table.sets
        return _State(table, tuple(piles), (*self.moves, move), (*self.placings, placing), stopped)

    def move_for(self, card: int, base: int) -> Move | None:
        """The move that lays one on the other, unless the base is covered. It may be illegal."""
        source = next(at for at, pile in enumerate(self.piles) if card in pile)
        count = len(self.piles[source]) - self.piles[source].index(card)
        for target, pile in enumerate(self.piles):
            if pile[-1] == base:
                return Move(source + 1, target + 1, count)
        return None

    def lies_on(self, card: int, base: int) -> bool:
        return any(card in pile and pile[pile.index(card) - 1] == base for pile in self.piles)


def shortened(view: View, line: Sequence[Move]) -> tuple[Move, ...]:
    """Moves to the same position, though its columns may stand in another order. No deals."""
    if not 1 < len(line) <= _LONGEST:
        return tuple(line)
    piles = tuple(
        tuple(range(1000 * place, 1000 * place + 1 + len(cards)))
        for place, (_, cards) in enumerate(view.columns)
    )
    states = [_State(table_of(view, CARDS["AS"]), piles)]
    for move in line:
        states.append(states[-1].play(move))
    goal, at = sorted(states[-1].table.columns), 0
    while at < len(states) - 2:
        for placings in _changes(states[-1].placings[at:]):
            rest = _replayed(states[at], placings)
            if len(rest) < len(states) - at and rest and sorted(rest[-1].table.columns) == goal:
                states[at:] = rest
                at = max(at - 2, 0)
                break
        else:
            at += 1
    return states[-1].moves


def _changes(placings: Sequence[_Placing]) -> Iterator[Sequence[_Placing]]:
    """If the first card moves again: it stays for now, or goes at once where it goes later."""
    (card, base), *rest = placings
    later = [other for moved, other in rest[:_WINDOW] if moved == card]
    if later:
        yield rest
    for other in dict.fromkeys(later):
        if other != base:
            yield [(card, other), *rest]


def _replayed(state: _State, placings: Sequence[_Placing]) -> list[_State]:
    """The states on the way, passing over what is already so. None of them, if a move fails."""
    states = [state]
    for card, base in placings:
        if state.lies_on(card, base):
            continue
        if state.stopped or not (move := state.move_for(card, base)):
            return []
        try:
            state = state.play(move)
        except IllegalMoveError:
            return []
        states.append(state)
    return states
