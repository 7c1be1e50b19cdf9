"""A played game as the coach sees it: what luck did, what choice did, and what cost most."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate, islice, pairwise

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase
from solitarium.games.spider.moves import Move, read_move
from solitarium.games.spider.rules import Table, View
from solitarium.solvers.advice import Mistake, Review
from solitarium.solvers.spider.coach.chances import CALIBRATED, chance, chance_before_luck
from solitarium.solvers.spider.coach.hints import hint
from solitarium.solvers.spider.coach.views import after, is_reversible

#: In a longer game only so many positions are judged, besides those on either side of a turned
#: card or a deal. The others keep the estimate of the one before.
MOST_JUDGED = 600

_LISTED = 3
_SUSPECTS = 8
_LEAST_COST = 0.005


def review(views: Sequence[View], moves: Sequence[Move]) -> Review[Move]:
    """Judge each move by what could be seen at the time. ``views[i]`` is before ``moves[i]``."""
    return _review(views, moves, range(len(views)))


def review_line(positions: Sequence[Table], moves: Sequence[str]) -> Review[Move]:
    """The same for a session's steps, where a step may be a chain such as ``3-1x1, 3-7x2``."""
    _check_lengths(positions, moves)
    chains = [[read_move(part) for part in step.split(",")] for step in moves]
    views = [
        table.view
        for position, chain in zip(positions, chains, strict=False)
        for table in accumulate(chain[:-1], Table.play, initial=position)
    ]
    starts = list(accumulate(map(len, chains), initial=0))
    return _review([*views, positions[-1].view], [m for chain in chains for m in chain], starts)


def _review(views: Sequence[View], moves: Sequence[Move], starts: Sequence[int]) -> Review[Move]:
    """``starts`` has the index of each step's first view, and that of the last view."""
    _check_lengths(views, moves)
    judge = cache(chance)
    reveals = [_unseen(view) != _unseen(later) for view, later in pairwise(views)]
    estimates = list(_estimates(views, reveals, judge))
    lucks = [
        estimates[at + 1] - _expected(views[at], moves[at]) if revealed else 0.0
        for at, revealed in enumerate(reveals)
    ]
    luck = [sum(lucks[start:end]) for start, end in pairwise(starts)]
    shown = [estimates[start] for start in starts]
    choice = [new - old - part for (old, new), part in zip(pairwise(shown), luck, strict=True)]
    steps = [(views[start], moves[start:end]) for start, end in pairwise(starts)]
    mistakes = tuple(islice(_mistakes(steps, choice, judge, shown), _LISTED))
    return Review(tuple(shown), tuple(luck), tuple(choice), mistakes, CALIBRATED[views[0].suits])


def _estimates(
    views: Sequence[View], reveals: Sequence[bool], judge: Callable[[View], float]
) -> Iterator[float]:
    stride, estimate = -(-len(views) // MOST_JUDGED), 0.0
    for at, view in enumerate(views):
        if at % stride == 0 or at == len(reveals) or reveals[at - 1] or reveals[at]:
            estimate = judge(view)
        yield estimate


def _expected(view: View, move: Move) -> float:
    """The chance once the move is made, before what it brings is seen."""
    return chance_before_luck(view if move.is_deal else after(view, move))


def _mistakes(
    steps: Sequence[tuple[View, Sequence[Move]]],
    choice: Sequence[float],
    judge: Callable[[View], float],
    estimates: Sequence[float],
) -> Iterator[Mistake[Move]]:
    """The costly steps, worst first, that the coach would not have made."""
    advise = cache(hint)
    suspects = (
        index
        for index in sorted(range(len(steps)), key=choice.__getitem__)
        if -choice[index] >= _LEAST_COST and not is_reversible(*steps[index])
    )
    for index in islice(suspects, _SUSPECTS):
        view = steps[index][0]
        # In a very long game the estimate may be an earlier position's, and the blame with it.
        if judge(view) != estimates[index] or not (better := advise(view)).moves:
            continue
        # Part way along its own line the coach sees further, and may find a better one.
        first = next(at for at, (earlier, _) in enumerate(steps) if _stage(earlier) == _stage(view))
        if not any(
            _follows(steps[at : index + 1], advise(steps[at][0]).moves) for at in (index, first)
        ):
            yield Mistake(index, -choice[index], better)


def _follows(steps: Sequence[tuple[View, Sequence[Move]]], line: Sequence[Move]) -> bool:
    made = [move for view, (first, *rest) in steps for move in (view.judge(first), *rest)]
    return made == list(line[: len(made)])


def _stage(view: View) -> tuple[int, int]:
    """What stays the same from one turned card, finished set or deal to the next."""
    return _unseen(view), len(view.sets)


def _unseen(view: View) -> int:
    return view.deals + sum(column.hidden for column in view.columns)


def _check_lengths(positions: Sequence[object], moves: Sequence[object]) -> None:
    if len(positions) != len(moves) + 1:
        raise UnreadableError(
            "bad_line", phrase("A review needs the position before each move, and the last one.")
        )
