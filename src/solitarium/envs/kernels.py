"""Laying out, moving and observing many tables at once, on the solver's board.

``suit_bits`` are the bits of a card that tell its suit.
"""

import numpy as np

from solitarium.envs.encoding import DEAL_ACTION, SETS_ROW, STOCK_ROW, UNSEEN
from solitarium.games.spider.cards import KING, SETS
from solitarium.games.spider.moves import COLUMNS
from solitarium.games.spider.pack import PACK
from solitarium.games.spider.positions import MAX_STOCK
from solitarium.solvers.compiling import inner, int64, lean_kernel
from solitarium.solvers.spider.board import CARD, FACE_DOWN, FELT, RANK, Array, Record, deal, play
from solitarium.solvers.spider.children import MOST_CHILDREN

#: What a table has besides its board.
GAME = np.dtype(
    [
        ("stock", "u1", MAX_STOCK),  # dealt from the left
        ("deals", "i8"),  # how many are left in it
        ("sets", "i8"),  # how many were finished when the table was last observed
        ("hidden", "i8"),  # how many cards were face down then, or NEW
        ("choices", "i8"),  # how many actions are legal
        ("legal", "i2", MOST_CHILDREN),
    ],
    align=True,
)
NEW = -1

_LAID_OUT = PACK - MAX_STOCK


@lean_kernel
def lay_out(boards: Array, games: Array, at: int, cards: Array) -> None:
    """Deal a shuffled pack to one table, row by row."""
    board, game = boards[at], games[at]
    for place in range(_LAID_OUT):
        column, card = place % COLUMNS, cards[place]
        board.under[card] = FELT if place < COLUMNS else board.foot[column] | FACE_DOWN
        board.foot[column] = board.head[column] = card
        board.load[column] = place // COLUMNS + 1
    for place in range(MAX_STOCK):
        game.stock[place] = cards[_LAID_OUT + place]
    board.cards, game.deals, game.hidden = _LAID_OUT, MAX_STOCK // COLUMNS, NEW


@lean_kernel
def act(
    boards: Array, games: Array, suit_bits: int, actions: Array, resting: Array, lenient: bool
) -> int:
    """Take the action of each table that is not resting, and return -1.

    If one is refused, return its table and take none. ``lenient`` passes over masked ones.
    """
    for at in range(len(games)):
        is_passed = resting[at] or (lenient and 0 <= actions[at] <= DEAL_ACTION)
        if not is_passed and not _is_legal(games[at], actions[at]):
            return at
    for at in range(len(games)):
        action, game = actions[at], games[at]
        if resting[at] or (lenient and not _is_legal(game, action)):
            continue
        if action == DEAL_ACTION:
            deal(boards[at], game.stock[MAX_STOCK - game.deals * COLUMNS :], suit_bits)
            game.deals -= 1
        else:
            count = action // (COLUMNS * COLUMNS) + 1
            source, target = action // COLUMNS % COLUMNS, action % COLUMNS
            play(boards[at], count << 8 | target << 4 | source, suit_bits)
    return -1


@lean_kernel
def observe(
    boards: Array,
    games: Array,
    suit_bits: int,
    card_reward: float,
    observations: Array,
    masks: Array,
    rewards: Array,
) -> None:
    """Fill in arrays that are all 0. A reward is for all that happened since the last call."""
    for at in range(len(games)):
        board, game = boards[at], games[at]
        stock = game.stock[MAX_STOCK - game.deals * COLUMNS :]
        sets = (PACK - board.cards - len(stock)) // KING
        hidden = _show(board, stock, suit_bits, observations[at])
        if sets:
            _show_sets(board, stock, suit_bits, observations[at])
        if game.hidden != NEW:
            rewards[at] = sets - game.sets + card_reward * (game.hidden - hidden)
        game.sets, game.hidden = sets, hidden
        _list_legal(board, game)
        for choice in range(game.choices):
            masks[at, game.legal[choice]] = 1


@inner
def _show(board: Record, stock: Array, suit_bits: int, observation: Array) -> int:
    """Returns how many cards are face down."""
    hidden = 0
    for column in range(COLUMNS):
        card, depth = int64(board.foot[column]), 0
        while card != FELT:
            face = ((card & suit_bits) >> 4) * KING + (card & RANK)
            observation[column, depth] = UNSEEN if card & FACE_DOWN else face
            hidden += card >= FACE_DOWN
            card, depth = int64(board.under[card & CARD]), depth + 1
    for depth in range(len(stock)):
        observation[STOCK_ROW, depth] = UNSEEN
    return hidden


@inner
def _show_sets(board: Record, stock: Array, suit_bits: int, observation: Array) -> None:
    """A set is finished if its king is no longer in play."""
    playing = shown = 0
    for card in board.foot:
        while card != FELT:
            playing |= (card & RANK == KING) << ((card & CARD) >> 4)
            card = board.under[card & CARD]
    for card in stock:
        playing |= (card & RANK == KING) << (card >> 4)
    suits = (suit_bits >> 4) + 1
    for suit in range(suits):
        for number in range(suit, SETS, suits):
            if not playing >> number & 1:
                observation[SETS_ROW, shown] = suit * KING + KING
                shown += 1


@inner
def _list_legal(board: Record, game: Record) -> None:
    choices = empty = 0
    for target in range(COLUMNS):
        onto = int64(board.foot[target] & RANK)
        empty += not onto
        for source in range(COLUMNS):
            low, high = int64(board.foot[source] & RANK), int64(board.head[source] & RANK)
            columns = source * COLUMNS + target
            if onto:
                # Writing first and counting only if it fits saves a branch that is hard to predict.
                game.legal[choices] = (onto - low - 1) * COLUMNS * COLUMNS + columns
                choices += (low > 0) & (low < onto) & (onto <= high + 1)
            elif low:
                for more in range(high - low + 1):
                    game.legal[choices] = more * COLUMNS * COLUMNS + columns
                    choices += 1
    game.legal[choices] = DEAL_ACTION
    game.choices = choices + (game.deals > 0 and (not empty or board.cards < COLUMNS))


@inner
def _is_legal(game: Record, action: int) -> bool:
    found = False
    for choice in range(game.choices):
        found |= game.legal[choice] == action
    return found
