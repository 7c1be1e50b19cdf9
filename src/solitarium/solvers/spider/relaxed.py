"""A relaxed game, which gives the player extra freedom. If even that is lost, the real one is.

Most real positions differ only in which six lies on which seven. The relaxed game forgets that.
A card that has moved, or could move and come back, leaves its pile and becomes *loose*: only the
number of loose cards of each rank is kept. A relaxed position stands for every real one in which:

- each column is its pile, and then any loose cards, in rank order;
- as many columns end in each rank as ``feet`` says;
- the loose cards, and those marked ``UNNAMED``, share the suits in ``unnamed`` in any way.

A card that moved to an empty column is ``UNNAMED``. A card from the stock is marked ``DEALT``, and
the loose cards that it covered lie between it and the rest of its pile. They are counted as
*buried*. Which of them lie in which column is chosen only when the dealt card goes.

**Why a loss here is a real loss.** Take a real position, and a relaxed one that stands for it. Each
real move leads to a position that the same relaxed one stands for, or one that it leads to. The
functions below say why, for each kind of move. So a real win has a relaxed win beside it. Here a
finished set leaves by a move of its own, which can follow the real game's at once.

Positions are told apart by a hash of 96 bits. In a search of a million, the chance that any two are
mistaken for each other is about one in 10**17.
"""

import numpy as np

from solitarium.games.spider.cards import ACE, KING, SUITS
from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import inner, int64
from solitarium.solvers.spider.board import RANK, Array, Record
from solitarium.solvers.spider.piles import (
    DEALT,
    EMPTY,
    UNNAMED,
    Store,
    mixed,
    pile_of,
    slot_of,
    turned,
)

#: What is known of a position, unless it is still open. ``HOPEFUL`` proves nothing.
UNMET, LOST, HOPEFUL = 0, -1, -2

MOST_CHILDREN = 2048  #: no position has more

#: With the stock gone and this many empty columns, a game is seldom lost. The search stops there.
_ROOMY = 3
_SUITS = len(SUITS)

#: A position on the search's stack. Each count of cards has four bits for each rank.
FRAME = np.dtype(
    [
        ("piles", "u4", COLUMNS),
        ("feet", "i8"),
        ("loose", "i8"),
        ("buried_feet", "i8"),  # the cards that the dealt ones lie on
        ("buried_loose", "i8"),
        ("unnamed", "i8", _SUITS),  # the loose, the buried loose and the ``UNNAMED``, by suit
        ("deals", "i4"),
        ("parent", "i4"),
        ("number", "i4"),  # its place among the open positions, from 1, or 0 before it is opened
        ("lowest", "i4"),  # the lowest such number that it is known to lead to
    ],
    align=True,
)
#: A position that was met: its hash, and a verdict or its number among the open positions.
VERDICT = np.dtype([("hash", "i8"), ("check", "i4"), ("verdict", "i4")])

#: The stack, the hash table of verdicts, and the slots of the open positions.
Memory = tuple[Array, Array, Array]


@inner
def ask(store: Store, stack: Array, position: Record) -> None:
    """Put a question about a real position. With no card loose, it stands for itself alone."""
    counts, piles, _ = store
    counts.depth, root = 1, stack[0]
    root.feet = root.loose = root.buried_feet = root.buried_loose = root.number = 0
    root.deals = position.deals
    for suit in range(_SUITS):
        root.unnamed[suit] = 0
    for column in range(COLUMNS):
        root.piles[column] = position.piles[column]
        root.feet += _one(int64(piles[position.piles[column]].card))


@inner
def step(store: Store, memory: Memory, stock: Array) -> int:
    """One step of a depth-first search. Returns the answer to the question, or ``UNMET`` for now.

    Moves can go in circles, so a position whose moves were all tried is not yet lost if it leads
    back to one that is still being searched. It stays *open*, and shares that one's verdict, as in
    Tarjan's search for strongly connected components. The verdicts serve later questions too.
    """
    counts, (stack, verdicts, opened) = store[0], memory
    at = counts.depth - 1
    frame, keep, verdict = stack[at], counts.opened, LOST
    if frame.number == 0:
        empties = _loosen(store, frame)
        slot = _look_up(verdicts, frame)
        entry = verdicts[slot]
        roomy = empties >= _ROOMY and frame.deals == 0
        if roomy or entry.verdict == HOPEFUL or at + MOST_CHILDREN > len(stack):
            keep, verdict, at = 0, HOPEFUL, 0
        elif entry.verdict == UNMET:
            opened[counts.opened] = slot
            counts.met, counts.opened = counts.met + 1, counts.opened + 1
            frame.number = frame.lowest = entry.verdict = counts.opened
            _expand(store, stack, at, empties, stock)
            return UNMET
        elif entry.verdict != LOST:
            stack[frame.parent].lowest = min(stack[frame.parent].lowest, entry.verdict)
    elif frame.lowest == frame.number:
        keep = frame.number - 1
    else:
        stack[frame.parent].lowest = min(stack[frame.parent].lowest, frame.lowest)
    for number in range(keep, counts.opened):
        verdicts[opened[number]].verdict = verdict
    counts.opened, counts.depth = keep, at
    return UNMET if at else verdict


@inner
def _look_up(verdicts: Array, frame: Record) -> int:
    """The position's slot. Once the stock is gone, the order of its columns does not count."""
    hashed = check = 0
    for column in range(COLUMNS):
        part = mixed(frame.piles[column] << 8 | frame.deals * (column + 1))
        hashed, check = hashed + part, check + mixed(part)
    suits = frame.unnamed[0], frame.unnamed[1], frame.unnamed[2], frame.unnamed[3]
    for count in (frame.feet, frame.loose, frame.buried_feet, frame.buried_loose, *suits):
        hashed, check = mixed(hashed + count), mixed(check ^ count)
    slot, check = slot_of(hashed, len(verdicts)), check >> 32
    while verdicts[slot].verdict != UNMET:
        if verdicts[slot].hash == hashed and verdicts[slot].check == check:
            break
        slot = slot + 1 if slot + 1 < len(verdicts) else 0
    verdicts[slot].hash, verdicts[slot].check = hashed, check
    return slot


@inner
def _loosen(store: Store, frame: Record) -> int:
    """Loosen each card that lies in order on its pile and may move. Returns the empty columns.

    The position still stands for all that it did. Afterwards the only named cards that can move
    are those that lie out of order, or on nothing, or that were dealt. ``_expand`` moves them.
    """
    piles, empties, again = store[1], 0, True
    for pile in frame.piles:
        empties += pile == EMPTY
    while again:
        again = False
        for column in range(COLUMNS):
            foot = top = piles[frame.piles[column]]
            if foot.in_order and _may_move(frame, int64(foot.card)):
                for size in range(1, foot.run + 1):
                    above = (top.card & RANK) + 1
                    if top.in_order and (empties or _count(frame.feet, above)):
                        _lift(piles, frame, column, size)
                        again = True
                        break
                    top = piles[top.under]
    return empties


@inner
def _may_move(frame: Record, card: int) -> bool:
    """Whether a loose card, or the last of a pile, may head a run of one suit down to a foot.

    If it really does, it is a foot itself, or a loose card of its suit that also does lies on it.
    """
    rank, suits = card & RANK, _suits(frame, card)
    while suits and not _count(frame.feet, rank):
        rank -= 1
        suits &= _suits(frame, rank | UNNAMED) if _count(frame.loose, rank) else 0
    return suits != 0


@inner
def _expand(store: Store, stack: Array, at: int, empties: int, stock: Array) -> None:
    """Stack the position's children. The most promising go last, and so are searched first."""
    counts, piles, _ = store
    frame = stack[at]
    if frame.deals:
        _deal(store, stack, at, empties, stock)
    for target in range(COLUMNS if empties else 0):
        if frame.piles[target] == EMPTY:
            _fill(store, stack, at, target)
            if frame.deals == 0:  # only a deal tells one empty column from another
                break
    # A loose run that moves onto a card changes no count, so only the piles' runs need a move.
    for column in range(COLUMNS):
        card = int64(piles[frame.piles[column]].card)
        if card & DEALT:
            # It may have been dealt in order, and then a run can pass through it. So it may
            # become loose where it lies, if the card under it can be one rank higher.
            _lift(piles, _branch(counts, stack, at), column, int64(1))
            _uncover(store, stack, column, card, (card & RANK) + 1)
        head = _free_head(piles, frame, column)
        if head & RANK == KING:
            _finish_sets(store, stack, at, column, head)
        elif head and _count(frame.feet, (head & RANK) + 1):
            child = _branch(counts, stack, at)
            _lift(piles, child, column, (head & RANK) - (card & RANK) + 1)
            child.feet -= _one(head + 1)
            _uncover(store, stack, column, head, int64(0))


@inner
def _deal(store: Store, stack: Array, at: int, empties: int, stock: Array) -> None:
    """An empty column forbids a deal, unless there are too few cards to fill them all."""
    frame, cards = stack[at], 0
    for pile in frame.piles:
        cards += store[1][pile].size
    for rank in range(ACE, KING):
        cards += _count(frame.loose + frame.buried_loose, rank)
    if empties == 0 or cards < COLUMNS:
        child = _branch(store[0], stack, at)
        child.buried_feet += child.feet
        child.buried_loose += child.loose
        child.feet = child.loose = 0
        for column in range(COLUMNS):
            card = int64(stock[len(stock) - child.deals * COLUMNS + column])
            child.piles[column] = pile_of(store, int64(child.piles[column]), card | DEALT)
            child.feet += _one(card)
        child.deals -= 1


@inner
def _fill(store: Store, stack: Array, at: int, target: int) -> None:
    """The moves into an empty column: of a loose card, and of the head of a pile's run."""
    counts, piles, _ = store
    frame = stack[at]
    for rank in range(ACE, KING):
        if _count(frame.loose, rank) and _may_move(frame, rank | UNNAMED):
            child = _branch(counts, stack, at)
            child.piles[target] = pile_of(store, int64(EMPTY), rank | UNNAMED)
            child.loose -= _one(rank)
            child.feet += _one(rank + 1)
    for column in range(COLUMNS):
        foot = piles[frame.piles[column]]
        # Moving a whole column only changes the columns' order, which only a deal can tell.
        whole = foot.size == foot.run and not foot.card & DEALT
        head = _free_head(piles, frame, column)
        if head and (frame.deals or not whole):
            child = _branch(counts, stack, at)
            _lift(piles, child, column, int64(foot.run))
            child.piles[target] = pile_of(store, int64(EMPTY), head & RANK | UNNAMED)
            child.loose -= _one(head)
            _uncover(store, stack, column, head, int64(0))


@inner
def _finish_sets(store: Store, stack: Array, at: int, column: int, king: int) -> None:
    """A real set is a king's run in its pile, and then a loose card of each lower rank."""
    counts, piles, _ = store
    frame = stack[at]
    foot = piles[frame.piles[column]]
    suits = _suits(frame, king)
    for rank in range(ACE, foot.card & RANK):
        suits &= _suits(frame, rank | UNNAMED) if _count(frame.loose, rank) else 0
    for suit in range(_SUITS):
        if suits >> suit & 1:
            child = _branch(counts, stack, at)
            _lift(piles, child, column, int64(foot.run))
            for rank in range(ACE, KING + 1):
                child.loose -= _one(rank)
                child.unnamed[suit] -= _one(rank)
            child.feet -= _one(int64(ACE))
            _uncover(store, stack, column, king, int64(0))


@inner
def _free_head(piles: Array, frame: Record, column: int) -> int:
    """The head of the run that ends a pile, if it may move and does not lie in order. Else 0."""
    foot = head = piles[frame.piles[column]]
    for _ in range(foot.run - 1):
        head = piles[head.under]
    free = foot.run and not head.in_order and _may_move(frame, int64(foot.card))
    return int64(head.card) if free else int64(0)


@inner
def _lift(piles: Array, frame: Record, column: int, size: int) -> None:
    """Make the last cards of a pile loose."""
    for _ in range(size):
        pile = piles[frame.piles[column]]
        frame.piles[column], one = pile.under, _one(int64(pile.card))
        frame.loose += one
        if not pile.card & UNNAMED:
            frame.unnamed[pile.card >> 4 & 3] += one


@inner
def _uncover(store: Store, stack: Array, column: int, lifted: int, joined: int) -> None:
    """In the newest child, show what lay under a lifted card.

    Under a dealt card, buried cards may continue the pile for any number of ranks, so there is a
    child for each foot that the counts allow. If the dealt card stays, the only one is ``joined``.
    """
    counts = store[0]
    child = stack[counts.depth - 1]
    child.piles[column] = turned(store, int64(child.piles[column]))
    rank = store[1][child.piles[column]].card & RANK
    if not lifted & DEALT or not (rank or joined):
        child.feet += _one(rank)
        return
    while rank:
        if _count(child.buried_feet, rank) and joined in (0, rank):
            stack[counts.depth] = child
            child.buried_feet -= _one(rank)
            child.feet += 0 if joined else _one(rank)
            child, counts.depth = stack[counts.depth], counts.depth + 1
        rank = rank - 1 if _count(child.buried_loose, rank - 1) else 0
        child.buried_loose -= _one(rank)
        child.loose += _one(rank)
    counts.depth -= 1


@inner
def _branch(counts: Record, stack: Array, parent: int) -> Record:
    """A copy of a position, on top of the stack."""
    stack[counts.depth] = stack[parent]
    child, counts.depth = stack[counts.depth], counts.depth + 1
    child.parent, child.number = parent, 0
    return child


@inner
def _suits(frame: Record, card: int) -> int:
    """A bit for each suit that the card may have."""
    if not card & UNNAMED:
        return 1 << (card >> 4 & 3)
    suits = 0
    for suit in range(_SUITS):
        suits |= (_count(frame.unnamed[suit], card & RANK) > 0) << suit
    return suits


@inner
def _count(counts: int, rank: int) -> int:
    return counts >> 4 * rank & 15


@inner
def _one(card: int) -> int:
    """What a card adds to a count. The foot of an empty column adds nothing."""
    return 1 << 4 * (card & RANK) & ~15
