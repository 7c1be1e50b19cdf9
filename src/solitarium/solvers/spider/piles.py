"""The columns of the proof. Each distinct one is stored once, as a *pile*: a card on a shorter one.

So a position is ten pile numbers. A card is its suit times 16, plus its rank, plus any marks.
"""

import numpy as np

from solitarium.games.spider.cards import KING
from solitarium.solvers.compiling import inner, int64
from solitarium.solvers.spider.board import FACE_DOWN, RANK, Array, Record

EMPTY = 0  #: the pile with no cards

#: Marks that only the relaxed game uses. ``relaxed.py`` explains them.
UNNAMED, DEALT = 0x40, 0x100

PILE = np.dtype(
    [
        ("under", "u4"),
        ("base", "u4"),  # the pile under the cards at the foot that are face up and in rank order
        ("card", "u2"),
        ("mess", "u2"),  # how untidy it is
        ("run", "u1"),  # how many cards at the foot are a run of one suit
        ("size", "u1"),
        ("in_order", "?"),  # whether the foot lies on a face-up card one rank higher
    ],
    align=True,
)

#: A record whose ``piles`` counts them, the piles, and a hash table of their numbers.
Store = tuple[Record, Array, Array]

# What a card adds to the mess, unless it continues a run.
_KING_FIRST, _OTHER_FIRST, _OFF_SUIT, _OUT_OF_ORDER = 1, 2, 3, 4
_SPREAD = np.uint64(0x9E3779B97F4A7C15)


@inner
def pile_of(store: Store, under: int, card: int) -> int:
    """The number of the pile that is this card on that pile."""
    counts, piles, index = store
    slot = slot_of(mixed(under << 9 | card), len(index))
    while index[slot]:
        known = int64(index[slot])
        if piles[known].under == under and piles[known].card == card:
            return known
        slot = slot + 1 if slot + 1 < len(index) else 0
    number: int = counts.piles
    index[slot], counts.piles = number, number + 1
    pile, below = piles[number], piles[under]
    pile.under, pile.card, pile.size = under, card, below.size + 1
    pile.in_order = (below.card | card) < UNNAMED and below.card & RANK == (card & RANK) + 1
    pile.base, pile.run = below.base if pile.in_order else under, 1
    if under == EMPTY:
        pile.mess = _KING_FIRST if card & RANK == KING else _OTHER_FIRST
    elif pile.in_order and below.card == card + 1:
        pile.mess, pile.run = below.mess, below.run + 1
    else:
        pile.mess = below.mess + (_OFF_SUIT if pile.in_order else _OUT_OF_ORDER)
    return number


@inner
def turned(store: Store, pile: int) -> int:
    """The pile with its foot face up."""
    foot = store[1][pile]
    if foot.card & FACE_DOWN:
        return pile_of(store, int64(foot.under), foot.card ^ FACE_DOWN)
    return pile


@inner
def mixed(value: int) -> int:
    """A hash of 64 bits. No two values have the same."""
    spread = np.uint64(value) * _SPREAD
    spread = (spread ^ spread >> np.uint64(32)) * _SPREAD
    return int64(spread ^ spread >> np.uint64(29))


@inner
def slot_of(hashed: int, slots: int) -> int:
    return (hashed >> 32 & 0xFFFFFFFF) * slots >> 32
