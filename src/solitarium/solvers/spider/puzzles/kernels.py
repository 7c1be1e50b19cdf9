"""The compiled search for a puzzle's shortest answer. Importing this module loads Numba.

A position is ``SIZE`` bytes: where each column's face-up cards end, the count of sets finished
since the start, and then those cards, each as ``16 * suit + rank``. ``covers[c]`` says whether
column ``c`` began with face-down cards. Once such a column has no face-up card it is out of play.
"""

from typing import Any

import numpy as np

from solitarium.solvers.compiling import inner, int64, kernel

COLUMNS, KING, SUITS = 10, 13, 4
DONE, CARDS = COLUMNS, COLUMNS + 1
SIZE = CARDS + 104
EMPTY, SET, TURN, WIN = range(4)
#: The fields of a goal: the aim, the empty columns that it needs, and how many sets could be made
#: of the face-up cards.
AIM, SPACES, SETS_IN_SIGHT = range(3)
NEVER = 200  #: the distance of an aim that cannot be met
MOST_MOVES = 256  # nine targets and 13 ways into an empty column, for each of ten columns
_LONGEST = 64


@inner
def _top(position: Any, column: int) -> int:
    return int64(position[column - 1]) if column else CARDS


@inner
def _run(position: Any, top: int, end: int) -> int:
    """How many cards before ``end`` are a run of one suit."""
    at = end - 1
    while at > top and position[at - 1] == position[at] + 1:
        at -= 1
    return end - at


@inner
def _list_moves(position: Any, covers: Any, moves: Any) -> int:
    """Every legal move, but into the first empty column only, as they are all alike."""
    found = 0
    for source in range(COLUMNS):
        top, end = _top(position, source), int64(position[source])
        if top == end:
            continue
        run, has_space = _run(position, top, end), False
        for target in range(COLUMNS):
            least = most = 0
            if position[target] > _top(position, target):
                foot = int64(position[position[target] - 1])
                least = most = (foot & 15) - (int64(position[end - 1]) & 15)
            elif not covers[target] and not has_space:
                least, most, has_space = 1, run, True
            for count in range(max(least, 1), min(most, run) + 1):
                moves[found, 0], moves[found, 1], moves[found, 2] = source, target, count
                found += 1
    return found


@inner
def _play(position: Any, move: Any, child: Any) -> None:
    source, target, count = int64(move[0]), int64(move[1]), int64(move[2])
    child[DONE], filled = position[DONE], CARDS
    for column in range(COLUMNS):
        top = filled
        for at in range(_top(position, column), position[column] - count * (column == source)):
            child[filled] = position[at]
            filled += 1
        if column == target:
            for at in range(position[source] - count, position[source]):
                child[filled] = position[at]
                filled += 1
            if _run(child, top, filled) == KING:
                filled -= KING
                child[DONE] += 1
        child[column] = filled


@inner
def _key(position: Any, covers: Any) -> int:
    """64 bits that are the same for positions that differ only in the order of their columns."""
    key = 0
    for column in range(COLUMNS):
        part = 1 + int64(covers[column])
        for at in range(_top(position, column), position[column]):
            part = part * 0x2545F4914F6CDD1D + int64(position[at])
        part = (part ^ part >> 31) * 0x5851F42D4C957F2D
        key += (part ^ part >> 29) * 0x2545F4914F6CDD1D
    return key


@inner
def _to_a_set(position: Any, scratch: Any) -> int:
    """A set needs its pieces joined, and each of its ranks uncovered. A move does one of each."""
    lowest, under = scratch[0], scratch[1]
    for card in range(16 * SUITS):
        lowest[card] = under[card] = NEVER
    for column in range(COLUMNS):
        top, end, above = _top(position, column), int64(position[column]), 0
        while end > top:
            first = end - _run(position, top, end)
            for at in range(first, end):
                card = position[at]
                lowest[card] = min(lowest[card], int64(position[end - 1]))
                under[card] = min(under[card], above)
            end, above = first, above + 1
    best = NEVER
    for suit in range(SUITS):
        deepest = 0
        for rank in range(1, KING + 1):
            deepest = max(deepest, under[16 * suit + rank])
        card, joins = 16 * suit + KING, -1
        while deepest < NEVER and card > 16 * suit:
            card, joins = lowest[card] - 1, joins + 1
        best = min(best, max(deepest, joins))
    return best


@inner
def _distance(position: Any, covers: Any, goal: Any, scratch: Any) -> int:
    """0 if the aim is met. Otherwise a count of moves that no answer can beat."""
    if goal[AIM] == SET:
        return 0 if position[DONE] else _to_a_set(position, scratch)
    runs, to_turn, to_join = scratch[0], NEVER, 0
    for column in range(COLUMNS):
        top, end, count = _top(position, column), int64(position[column]), 0
        while end > top:
            end, count = end - _run(position, top, end), count + 1
            to_join += position[end] & 15 != KING
        runs[column] = NEVER if covers[column] else count
        if covers[column]:
            to_turn = min(to_turn, count)
    if goal[AIM] == WIN:
        return to_join  # a move joins one run at most
    needed = to_turn if goal[AIM] == TURN else 0
    for _ in range(goal[SPACES]):
        least = 0
        for column in range(COLUMNS):
            if runs[column] < runs[least]:
                least = column
        needed, runs[least] = needed + runs[least], NEVER
    if needed == 0 or needed >= NEVER:
        return min(needed, NEVER)
    # A move takes one run off a column, or two runs off two if it finishes a set.
    return max(1, needed - int64(goal[SETS_IN_SIGHT]) + int64(position[DONE]))


@kernel
def shortest(start: Any, covers: Any, goal: Any, most: int) -> tuple[Any, int]:
    """A shortest answer by A*, and the start's distance. No moves if ``most`` positions give none.

    Positions are taken in the order of their depth plus their distance. No distance is too great,
    so the first answer that is taken is a shortest one.
    """
    positions, made = np.empty((most + 1, SIZE), np.uint8), np.empty((most + 1, 3), np.uint8)
    parent, depth = np.empty(most + 1, np.int64), np.empty(most + 1, np.int64)
    waiting, behind = np.full(_LONGEST, -1, np.int64), np.empty(most + 1, np.int64)
    keys, shallowest = np.zeros(2 * most + 1, np.int64), np.zeros(2 * most + 1, np.uint8)
    moves, scratch = np.empty((MOST_MOVES, 3), np.uint8), np.empty((2, 64), np.int64)
    for at in range(SIZE):
        positions[0, at] = start[at]
    bound = length = _distance(start, covers, goal, scratch)
    depth[0], behind[0], count = 0, -1, 1
    if length < _LONGEST:
        waiting[length] = 0
    while length < _LONGEST:
        node = waiting[length]
        if node < 0:
            length += 1
            continue
        waiting[length] = behind[node]
        if _distance(positions[node], covers, goal, scratch) == 0:
            line = np.empty((depth[node], 3), np.uint8)
            while node:
                for part in range(3):
                    line[depth[node] - 1, part] = made[node, part]
                node = parent[node]
            return line, bound
        for move in range(_list_moves(positions[node], covers, moves)):
            if count > most:
                return moves[:0], bound
            _play(positions[node], moves[move], positions[count])
            key, deeper = _key(positions[count], covers), depth[node] + 1
            slot = (key >> 16) % len(keys)
            while shallowest[slot] and keys[slot] != key:
                slot = (slot + 1) % len(keys)
            if shallowest[slot] and shallowest[slot] <= deeper:
                continue
            total = max(length, deeper + _distance(positions[count], covers, goal, scratch))
            if total < _LONGEST:
                keys[slot], shallowest[slot] = key, deeper
                for part in range(3):
                    made[count, part] = moves[move, part]
                parent[count], depth[count] = node, deeper
                behind[count], waiting[total] = waiting[total], count
                count += 1
    return moves[:0], bound


@kernel
def hasty_wins(start: Any, covers: Any, goal: Any, dice: Any) -> int:
    """How many tries meet the aim, by a player who looks one move ahead and repeats no position.

    ``dice`` has a row for each try, with a number from 0 to 1 for each move that it may make.
    """
    positions, met = np.empty((2, SIZE), np.uint8), np.empty(dice.shape[1], np.int64)
    moves, scratch = np.empty((MOST_MOVES, 3), np.uint8), np.empty((2, 64), np.int64)
    appeal, wins = np.empty(MOST_MOVES, np.int64), 0
    for rolls in dice:
        position, child = positions[0], positions[1]
        for at in range(SIZE):
            position[at] = start[at]
        for step in range(len(rolls)):
            met[step], total = _key(position, covers), 0
            distance = _distance(position, covers, goal, scratch)
            for move in range(_list_moves(position, covers, moves)):
                _play(position, moves[move], child)
                left, key = _distance(child, covers, goal, scratch), _key(child, covers)
                weight = (
                    10_000 if left == 0 else 64 if left < distance else 4 - 3 * (left > distance)
                )
                for earlier in range(step + 1):
                    weight *= met[earlier] != key
                total = appeal[move] = total + weight
            if not total:
                break
            move = 0
            while appeal[move] <= rolls[step] * total:
                move += 1
            _play(position, moves[move], child)
            position, child = child, position
            if _distance(position, covers, goal, scratch) == 0:
                wins += 1
                break
    return wins
