"""Moves as actions, and views as observations."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from solitarium.core.arguments import require_type
from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase, quoted
from solitarium.games.spider.cards import CARDS, KING, Card
from solitarium.games.spider.moves import COLUMNS, DEAL, Move, read_move
from solitarium.games.spider.pack import PACK
from solitarium.games.spider.rules import SeenColumn, View

#: An action is ``100 × (count − 1) + 10 × source + target``, with columns counted from 0.
#: A run has at most twelve cards, as thirteen leave the table. The last action deals.
DEAL_ACTION = (KING - 1) * COLUMNS * COLUMNS
ACTIONS = DEAL_ACTION + 1

#: An observation has a row for each column, from its foot, then the stock and the finished sets.
STOCK_ROW, SETS_ROW = COLUMNS, COLUMNS + 1
SHAPE = (COLUMNS + 2, PACK)
#: A cell is 0 for no card, ``13 × suit + rank`` for a card that is face up, and otherwise this.
UNSEEN = len(CARDS) + 1

_CARDS = dict(enumerate(CARDS.values(), 1))
_CELLS = {card: cell for cell, card in _CARDS.items()}


def move_of(action: SupportsIndex) -> Move:
    """The move that an action stands for."""
    number = action.__index__() if isinstance(action, SupportsIndex) else -1
    if not 0 <= number <= DEAL_ACTION:
        raise no_such_action(action)
    count, columns = divmod(number, COLUMNS * COLUMNS)
    source, target = divmod(columns, COLUMNS)
    return DEAL if number == DEAL_ACTION else Move(source + 1, target + 1, count + 1)


def action_of(move: Move | str) -> int:
    """The action for a move in full, such as ``3-7x2``. ``View.judge`` gives a move in full."""
    move = read_move(move)
    if move.is_deal:
        return DEAL_ACTION
    if move.count is None or move.count >= KING:
        reason = phrase("An action moves from 1 to 12 cards. Give the count, as in 3-7x2.")
        raise UnreadableError("unknown_action", reason)
    return ((move.count - 1) * COLUMNS + move.source - 1) * COLUMNS + move.target - 1


def view_of(observation: NDArray[Any], suits: int) -> View:
    """The view that one table's observation shows. Its sets are in the order of their suits."""
    rows = observation.tolist()
    columns = (SeenColumn(row.count(UNSEEN), _face_up(row)[::-1]) for row in rows[:COLUMNS])
    sets = (king.suit for king in _face_up(rows[SETS_ROW]))
    return View(suits, tuple(columns), rows[STOCK_ROW].count(UNSEEN) // COLUMNS, tuple(sets))


def observation_of(view: View) -> NDArray[np.int8]:
    """The observation that the environment gives where the player sees this view."""
    require_type(view, View)
    rows = [[_CELLS[card] for card in up[::-1]] + [UNSEEN] * down for down, up in view.columns]
    rows.append([UNSEEN] * COLUMNS * view.deals)
    rows.append(sorted(_CELLS[Card(KING, suit)] for suit in view.sets))
    observation = np.zeros(SHAPE, np.int8)
    for cells, row in zip(observation, rows, strict=True):
        cells[: len(row)] = row
    return observation


def mask_of(view: View) -> NDArray[np.int8]:
    """The action mask that the environment gives where the player sees this view."""
    require_type(view, View)
    mask = np.zeros(ACTIONS, np.int8)
    mask[list(map(action_of, view.legal_moves))] = 1
    return mask


def no_such_action(action: object) -> UnreadableError:
    return UnreadableError(
        "unknown_action",
        phrase(
            "There is no action {action}. Give each table a whole number from 0 to {last}.",
            action=quoted(action),
            last=DEAL_ACTION,
        ),
    )


def _face_up(row: Iterable[int]) -> tuple[Card, ...]:
    return tuple(_CARDS[cell] for cell in row if cell in _CARDS)
