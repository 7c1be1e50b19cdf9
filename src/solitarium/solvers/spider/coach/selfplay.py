"""Games that the coach plays against chance, and the lessons that they leave.

There is no deal to peek at: each card is drawn from the unseen ones at the moment that it shows.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solitarium.games.spider.cards import KING, SETS
from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import inner, lean_kernel
from solitarium.solvers.spider.coach.evaluation import WON, disorder, first_guess, probability
from solitarium.solvers.spider.coach.features import (
    DEALS_LEFT,
    POSITION,
    SETS_DONE,
    SUIT,
    describe_column,
    describe_table,
    describe_unseen,
)
from solitarium.solvers.spider.coach.network import (
    OPEN_WIN,
    STOP_WIN,
    Record,
)
from solitarium.solvers.spider.coach.search import copy_position, is_deal, search
from solitarium.solvers.spider.coach.steps import NOWHERE
from solitarium.solvers.spider.coach.workspace import (
    EMPTY,
    MAX_COLUMNS,
    MAX_FEATURES,
    MOVING,
    clear_columns,
    new_workspace,
    random_below,
    rebuilt,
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


class Experience(NamedTuple):
    wins: int
    lessons: NDArray[Any]


def practise(network: Record, practice: Practice) -> Experience:
    """Play the games. The same network and practice give the same experience."""
    work = new_workspace()
    work["suits"], work["random"] = practice.suits, practice.seed
    lessons = np.empty(practice.games * 2 * _MOST_STOPS, LESSON)
    position = np.zeros(POSITION, np.int16)
    wins = count = 0
    for _ in range(practice.games):
        won, taught = _play(work[0], network[0], position, practice.effort, lessons[count:])
        wins, count = wins + won, count + taught
    return Experience(wins, lessons[:count])


@lean_kernel
def _play(work: Any, network: Any, position: Any, effort: int, lessons: Any) -> tuple[bool, int]:
    """Play one game. Returns whether it was won, and how many lessons it left.

    Each search teaches what it found to the stop before it, and to a position on its own path.
    """
    _new_game(work, network, position)
    count, may_end_early = 0, random_below(work, _PLAYED_OUT) > 0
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
            return random_below(work, 2**20) < probability(stop.win) * 2**20, count
        _write(work, stop.position, STOP_WIN, lessons[count])
        _set_targets(work, best, lessons[count])
        count += 1
        copy_position(stop.position, position)
        if work.column_count > MAX_COLUMNS // 2:
            _keep_only(work, network, position)
        reveal(work, network, position, is_deal(stop))
    return True, count


@inner
def _on_the_way(work: Any, number: int) -> int:
    """One of the nodes before a stop."""
    number = max(number, 0)
    for _ in range(1 + random_below(work, work.nodes[number].depth)):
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
def _keep_only(work: Any, network: Any, position: Any) -> None:
    """Make room, by forgetting the columns that are not in this position."""
    for place in range(COLUMNS):
        old = work.columns[position[place]]
        spare = work.columns[MAX_COLUMNS - 1 - place]
        spare.length, spare.hidden = old.length, old.hidden
        for at in range(old.length):
            spare.cards[at] = old.cards[at]
    clear_columns(work, network)
    for place in range(COLUMNS):
        number = MAX_COLUMNS - 1 - place
        spare = work.columns[number]
        position[place] = rebuilt(work, network, EMPTY, spare.hidden, 0, number, spare.length)


@inner
def _new_game(work: Any, network: Any, position: Any) -> None:
    clear_columns(work, network)
    for suit in range(work.suits):
        for rank in range(1, KING + 1):
            work.unseen[suit * SUIT + rank] = SETS // work.suits
    for place in range(COLUMNS):
        position[place] = rebuilt(work, network, EMPTY, 6 if place < 4 else 5, 0, MOVING, 0)
    position[SETS_DONE], position[DEALS_LEFT] = 0, 5
    reveal(work, network, position, False)


@inner
def _write(work: Any, position: Any, output: int, lesson: Any) -> None:
    at = 0
    for place in range(COLUMNS):
        at = describe_column(work.columns[position[place]], lesson.features, at)
        lesson.ends[place] = at
    at = describe_unseen(work, lesson.features, at)
    lesson.ends[COLUMNS] = describe_table(work, position, lesson.features, at)
    lesson.output, lesson.first_guess = output, first_guess(work, position)
