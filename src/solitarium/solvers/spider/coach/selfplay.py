"""Games that the coach plays against chance, and the lessons that they leave.

There is no deal to peek at: each card is drawn from the unseen ones at the moment that it shows.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solitarium.games.spider.cards import SETS
from solitarium.games.spider.moves import COLUMNS
from solitarium.games.spider.rules import SeenColumn, View
from solitarium.solvers.compiling import inner, int64, lean_kernel
from solitarium.solvers.spider.coach.boards import (
    BOARD_BYTES,
    board_of,
    cells,
    count_unseen,
    read_board,
    read_position,
    write_board,
)
from solitarium.solvers.spider.coach.evaluation import NO_STOP, WON, disorder, probability
from solitarium.solvers.spider.coach.features import DEALS_LEFT, SETS_DONE
from solitarium.solvers.spider.coach.fixed_point import for_play
from solitarium.solvers.spider.coach.network import Record
from solitarium.solvers.spider.coach.search import copy_position, is_deal, search
from solitarium.solvers.spider.coach.steps import NOWHERE
from solitarium.solvers.spider.coach.workspace import MAX_COLUMNS, PILE, new_workspace, reveal

#: A lesson is one decision, and has three positions: the stop that was chosen, a rival stop, and
#: one on the way to the first. The same cards follow both stops, so luck cancels between them.
CHOSEN, RIVAL, ON_THE_WAY = range(3)
POSITIONS = 3

LESSON = np.dtype(
    [
        ("targets", np.float32, (POSITIONS, 2)),  # the chance to win, and the progress
        ("said", np.float32, (2,)),  # the same, as the network had them for the chosen stop
        ("boards", np.int8, (POSITIONS, BOARD_BYTES)),
        ("taught", np.int8, (POSITIONS,)),  # a game's last lesson has no stops
        ("deals", np.int8, (2,)),  # whether a deal follows each stop
        ("won", np.bool_),  # its game
    ],
    align=True,
)

_FACE_DOWN = 44
_MOST_LESSONS = _FACE_DOWN + 5 + SETS + 1

# A rival is the best stop once each is raised at random by up to so much, and by some more if it
# turns another card.
_RIVAL_NOISE, _OTHER_CARD = 0.4, 0.2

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
    #: Whether to follow up each decision's rival too. Training needs that, and it doubles the time.
    rivals: bool = False


class Experience(NamedTuple):
    wins: int  #: of the games that were played from the deal
    lessons: NDArray[Any]


def practise(network: Record, practice: Practice) -> Experience:
    """Play the games. The same network and practice give the same experience."""
    work, player = new_workspace(), for_play(network)
    work["random"] = practice.seed
    lessons = np.zeros((practice.games + practice.revisits) * _MOST_LESSONS, LESSON)
    count = 0

    def play(start: Any) -> bool:
        nonlocal count
        effort, rivals = practice.effort, practice.rivals
        won, taught = _play(work[0], player, start, effort, rivals, lessons[count:])
        _add_hindsight(lessons[count : count + taught - 1], practice.hindsight)
        lessons["won"][count : count + taught] = won
        count += taught
        return won

    deal = _before_the_deal(practice.suits)
    wins = sum(play(deal) for _ in range(practice.games))
    if practice.revisits and len(stops := np.flatnonzero(lessons["taught"][:count, CHOSEN])):
        chances = lessons["said"][stops, 0].astype(float)
        doubt = (chances * (1 - chances)) ** 2 + 1e-9
        random = np.random.default_rng(practice.seed)
        for at in random.choice(stops, practice.revisits, p=doubt / doubt.sum()):
            play(lessons[at])
    return Experience(wins, lessons[:count])


def _before_the_deal(suits: int) -> Any:
    """The stop at which a new game's first ten cards are about to turn."""
    columns = tuple(SeenColumn(6 if place < 4 else 5, ()) for place in range(COLUMNS))
    lesson = np.zeros(1, LESSON)[0]
    lesson["boards"][CHOSEN] = cells(board_of(View(suits, columns, 5, ())))
    return lesson


@lean_kernel
def _play(
    work: Any, network: Any, start: Any, effort: int, rivals: bool, lessons: Any
) -> tuple[bool, int]:
    """Play on from a lesson's stop. Returns whether the game was won, and how many it left."""
    read_board(work, network, start.boards[CHOSEN])
    _shuffle_pile(work)
    best = _search_after(work, network, work.start, start.deals[CHOSEN] > 0, effort)
    may_end_early = _random_below(work, _PLAYED_OUT) > 0
    for count, lesson in enumerate(lessons):
        write_board(work, work.nodes[_on_the_way(work, best)].position, lesson.boards[ON_THE_WAY])
        _add_targets(work, best, lesson.targets[ON_THE_WAY], 1.0)
        lesson.taught[ON_THE_WAY] = True
        stop = work.nodes[max(best, 0)]
        if best == NOWHERE or stop.position[SETS_DONE] == SETS:
            return best != NOWHERE, count + 1
        if may_end_early and not _ALL_BUT_LOST < stop.win < _ALL_BUT_WON:
            return _random_below(work, 2**20) < probability(stop.win) * 2**20, count + 1
        _add_targets(work, best, lesson.said, 1.0)
        _keep(work, best, lesson, int64(CHOSEN), work.start)
        rival = _rival(work, best) if rivals else NOWHERE
        if rival != NOWHERE:
            _keep(work, rival, lesson, int64(RIVAL), work.rival)
        draws = _draws(lesson, stop.position[DEALS_LEFT]) if rivals else 1
        best = _follow(work, network, lesson, effort, draws)
    return False, len(lessons)


@inner
def _draws(lesson: Any, deals_left: int) -> int:
    """How often to draw what follows a lesson's stops: more often where luck counts for more."""
    if lesson.deals[CHOSEN] or lesson.deals[RIVAL]:
        return 4 if deals_left == 1 else 2
    return 1 if deals_left else 2


@inner
def _keep(work: Any, number: int, lesson: Any, which: int, position: Any) -> None:
    stop = work.nodes[number]
    lesson.taught[which], lesson.deals[which] = True, is_deal(stop)
    write_board(work, stop.position, lesson.boards[which])
    copy_position(stop.position, position)


@inner
def _follow(work: Any, network: Any, lesson: Any, effort: int, draws: int) -> int:
    """Search on from a lesson's stops. The game goes on from the last search, of the chosen one."""
    best = NOWHERE
    for _ in range(draws):
        if work.column_count > MAX_COLUMNS // 2:
            read_board(work, network, lesson.boards[CHOSEN])
            read_position(work, network, lesson.boards[RIVAL], work.rival)
        count_unseen(work, lesson.boards[CHOSEN])
        _shuffle_pile(work)
        for which in range(int64(lesson.taught[RIVAL]), -1, -1):
            count_unseen(work, lesson.boards[which])
            position = work.rival if which == RIVAL else work.start
            best = _search_after(work, network, position, lesson.deals[which] > 0, effort)
            _add_targets(work, best, lesson.targets[which], 1 / draws)
    return best


@inner
def _search_after(work: Any, network: Any, stop: Any, deals: bool, effort: int) -> int:
    copy_position(stop, work.case)
    reveal(work, network, work.case, deals, work.pile)
    return search(work, network, work.case, effort)


@inner
def _rival(work: Any, best: int) -> int:
    rival, highest = NOWHERE, NO_STOP / 2
    for number in range(work.node_count):
        node = work.nodes[number]
        raised = node.value + _RIVAL_NOISE * _random_below(work, 1024) / 1024
        raised += _OTHER_CARD * (node.turning and node.source != work.nodes[best].source)
        if raised > highest and number != best:
            rival, highest = number, raised
    return rival


@lean_kernel
def _add_hindsight(lessons: Any, share: float) -> None:
    """Add to each decision's targets a share of what the network got wrong at the next."""
    for at in range(len(lessons) - 2, -1, -1):
        later = lessons[at + 1]
        for which in range(2):
            error = share * (later.targets[CHOSEN, which] - later.said[which])
            lessons[at].targets[CHOSEN, which] += error
            lessons[at].targets[RIVAL, which] += error


@inner
def _shuffle_pile(work: Any) -> None:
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
def _add_targets(work: Any, best: int, targets: Any, share: float) -> None:
    """A lost game's progress is judged by the disorder that it leaves."""
    stop = work.nodes[max(best, 0)]
    if best == NOWHERE:
        targets[1] += share * max(0.0, 1 - (disorder(work, stop.position) + 200) / 2600)
    else:
        won = stop.value == WON
        targets[0] += share * (1.0 if won else probability(stop.win))
        targets[1] += share * (1.0 if won else probability(stop.progress))
