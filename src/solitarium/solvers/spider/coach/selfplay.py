"""Games that the coach plays against chance, and the lessons that they leave.

There is no deal to peek at: each card is drawn from the unseen ones at the moment that it shows.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solitarium.games.spider.cards import SETS
from solitarium.games.spider.moves import COLUMNS
from solitarium.games.spider.rules import SeenColumn, View
from solitarium.solvers.compiling import inner, lean_kernel
from solitarium.solvers.spider.coach.boards import (
    BOARD_BYTES,
    board_of,
    cells,
    read_board,
    write_board,
)
from solitarium.solvers.spider.coach.evaluation import WON, disorder, first_guess, probability
from solitarium.solvers.spider.coach.features import (
    SETS_DONE,
    describe_column,
    describe_table,
    describe_unseen,
)
from solitarium.solvers.spider.coach.network import OPEN_WIN, STOP_WIN, Record
from solitarium.solvers.spider.coach.search import copy_position, is_deal, search
from solitarium.solvers.spider.coach.steps import NOWHERE
from solitarium.solvers.spider.coach.workspace import (
    MAX_COLUMNS,
    MAX_FEATURES,
    PILE,
    new_workspace,
    reveal,
)

LESSON = np.dtype(
    [
        ("targets", np.float32, (2,)),  # the chance to win, and the progress
        ("first_guess", np.float32),
        ("output", np.int16),  # the first of the two outputs that they are for
        ("ends", np.int16, (COLUMNS + 1,)),  # of each column's features, then of the table's
        ("features", np.int16, (MAX_FEATURES,)),
    ]
)

_STOP = np.dtype(
    [
        ("board", np.int8, (BOARD_BYTES,)),
        ("deals", np.bool_),
        ("chance", np.float32),
        ("won", np.bool_),
    ]
)

_FACE_DOWN = 44
_MOST_STOPS = _FACE_DOWN + 5 + SETS + 1
_SECOND_LOOK = 8  # a game is given up only after a search this many times as long

# A game that is all but decided has little to teach, so most are ended there, by a throw of dice
# with the network's odds. The others are played out, and keep those odds true.
_ALL_BUT_LOST, _ALL_BUT_WON = -4.0, 5.0  # in log-odds
_PLAYED_OUT = 8  # one game in so many


class Practice(NamedTuple):
    """Games to play."""

    suits: int
    games: int
    effort: int
    seed: int
    #: How many more games start from stops that those reached with the result most in doubt.
    revisits: int = 0
    #: How much of a stop's target comes from later in its game: the lambda of TD(lambda).
    hindsight: float = 0.0


class Experience(NamedTuple):
    wins: int  #: of the games that were played from the deal
    lessons: NDArray[Any]
    chances: NDArray[np.float32]  #: the network's, at each stop
    results: NDArray[np.bool_]  #: whether each stop's game was won


def practise(network: Record, practice: Practice) -> Experience:
    """Play the games. The same network and practice give the same experience."""
    work = new_workspace()
    work["random"] = practice.seed
    lessons = np.empty((practice.games + practice.revisits) * 2 * _MOST_STOPS, LESSON)
    stops = np.zeros(len(lessons) // 2, _STOP)
    count = reached = 0

    def play(start: Any) -> bool:
        nonlocal count, reached
        won, taught = _play(
            work[0], network[0], start, practice.effort, lessons[count:], stops[reached:]
        )
        _add_hindsight(lessons[count + 1 : count + taught : 2], practice.hindsight)
        stops["won"][reached : reached + taught // 2] = won
        count, reached = count + taught, reached + taught // 2
        return won

    deal = _before_the_deal(practice.suits)
    wins = sum(play(deal) for _ in range(practice.games))
    if practice.revisits and reached:
        doubt = (stops["chance"][:reached] * (1.0 - stops["chance"][:reached])) ** 2 + 1e-9
        random = np.random.default_rng(practice.seed)
        for at in random.choice(reached, practice.revisits, p=doubt / doubt.sum()):
            play(stops[at])
    return Experience(wins, lessons[:count], stops["chance"][:reached], stops["won"][:reached])


def _before_the_deal(suits: int) -> Any:
    """The stop at which a new game's first ten cards are about to turn."""
    columns = tuple(SeenColumn(6 if place < 4 else 5, ()) for place in range(COLUMNS))
    return np.array([(cells(board_of(View(suits, columns, 5, ()))), False, 0, False)], _STOP)[0]


@lean_kernel
def _play(
    work: Any, network: Any, start: Any, effort: int, lessons: Any, stops: Any
) -> tuple[bool, int]:
    """Play on from a stop. Returns whether the game was won, and how many lessons it left.

    Each search teaches what it found to the stop before it, and to a position on its own path.
    So the odd lessons are of stops, and those are also written in ``stops``.
    """
    position = work.start
    read_board(work, network, start.board)
    _reveal_at_random(work, network, position, start.deals)
    count, may_end_early = 0, _random_below(work, _PLAYED_OUT) > 0
    while position[SETS_DONE] < SETS:
        best = search(work, network, position, effort)
        if best == NOWHERE and work.waiting_count:
            best = search(work, network, position, effort * _SECOND_LOOK)
        _write(work, work.nodes[_on_the_way(work, best)].position, OPEN_WIN, lessons[count])
        for taught in range(max(count - 1, 0), count + 1):
            _set_targets(work, best, lessons[taught])
        count += 1
        if best == NOWHERE:
            return False, count
        stop = work.nodes[best]
        if may_end_early and stop.value != WON and not _ALL_BUT_LOST < stop.win < _ALL_BUT_WON:
            return _random_below(work, 2**20) < probability(stop.win) * 2**20, count
        _write(work, stop.position, STOP_WIN, lessons[count])
        _set_targets(work, best, lessons[count])
        kept = stops[count // 2]
        kept.deals, kept.chance = is_deal(stop), lessons[count].targets[0]
        write_board(work, stop.position, kept.board)
        count += 1
        copy_position(stop.position, position)
        if work.column_count > MAX_COLUMNS // 2:
            read_board(work, network, kept.board)
        _reveal_at_random(work, network, position, kept.deals)
    return True, count


@lean_kernel
def _add_hindsight(lessons: Any, share: float) -> None:
    """Mix into each stop's targets those of the next, and so in the end the game's result."""
    for at in range(len(lessons) - 2, -1, -1):
        targets, later = lessons[at].targets, lessons[at + 1].targets
        for which in range(2):
            targets[which] += share * (later[which] - targets[which])


@inner
def _reveal_at_random(work: Any, network: Any, position: Any, deals: bool) -> None:
    left = work.unseen.sum()
    drawn = min(PILE, left)
    for at in range(drawn):
        place, card = _random_below(work, left - at), 0
        while place >= work.unseen[card]:
            place -= work.unseen[card]
            card += 1
        work.pile[at] = card
        work.unseen[card] -= 1
    for at in range(drawn):
        work.unseen[work.pile[at]] += 1
    reveal(work, network, position, deals, work.pile)


@inner
def _random_below(work: Any, bound: int) -> int:
    """The next number from the workspace's own generator, which is Knuth's 64-bit congruence."""
    work.random = work.random * 6364136223846793005 + 1442695040888963407
    return int((work.random >> 32 & 0xFFFFFFFF) * bound >> 32)


@inner
def _on_the_way(work: Any, number: int) -> int:
    """One of the nodes before a stop."""
    number = max(number, 0)
    for _ in range(1 + _random_below(work, work.nodes[number].depth)):
        number = max(work.nodes[number].parent, 0)
    return number


@inner
def _set_targets(work: Any, best: int, lesson: Any) -> None:
    """A lost game's progress is judged by the disorder that it leaves."""
    stop = work.nodes[max(best, 0)]
    if best == NOWHERE:
        lesson.targets[0] = 0
        lesson.targets[1] = max(0.0, 1 - (disorder(work, stop.position) + 200) / 2600)
    elif stop.value == WON:
        lesson.targets[0] = lesson.targets[1] = 1
    else:
        lesson.targets[0], lesson.targets[1] = probability(stop.win), probability(stop.progress)


@inner
def _write(work: Any, position: Any, output: int, lesson: Any) -> None:
    at = 0
    for place in range(COLUMNS):
        at = describe_column(work.columns[position[place]], lesson.features, at)
        lesson.ends[place] = at
    at = describe_unseen(work, lesson.features, at)
    lesson.ends[COLUMNS] = describe_table(work, position, lesson.features, at)
    lesson.output, lesson.first_guess = output, first_guess(work, position)
