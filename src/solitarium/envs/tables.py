"""The games behind an environment: one table, or many that step together."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from solitarium.core.errors import IllegalMoveError, UnreadableError
from solitarium.core.game import check_level
from solitarium.core.words import phrase, quoted
from solitarium.envs import kernels
from solitarium.envs.encoding import ACTIONS, SHAPE, move_of, no_such_action, view_of
from solitarium.games.spider.cards import KING, LEVEL_SUITS, SETS
from solitarium.games.spider.dealing import deal
from solitarium.games.spider.moves import COLUMNS
from solitarium.games.spider.positions import MAX_STOCK
from solitarium.games.spider.rules import Table, View
from solitarium.solvers.spider.board import BOARD, Array, encode

_PACK = np.array([(s << 4) + rank for s in range(SETS) for rank in range(1, KING + 1)], np.uint8)

#: Gives the generator that shuffles for a table.
Chances = Callable[[int], np.random.Generator]


class Seen(NamedTuple):
    """What each table shows, and what it has earned since it was last observed."""

    observations: Array
    masks: Array
    rewards: Array
    ended: Array
    won: Array


class Tables:
    """The games of one level."""

    def __init__(self, count: int, suits: int, card_reward: float) -> None:
        self.suits = check_level(plain(suits), LEVEL_SUITS)
        self._card_reward = float(card_reward)
        self._boards, self._games = np.zeros(count, BOARD), np.zeros(count, kernels.GAME)
        self._arrays = (self._boards, self._games, encode(deal(self.suits, 1)).mask)
        self._each = np.arange(count)

    def __len__(self) -> int:
        return len(self._each)

    def start(self, options: dict[str, Any] | None, chance_of: Chances) -> None:
        """Start every table: with the option ``number``, one for all or one each, or at random."""
        if unknown := set(options or ()) - {"number"}:
            reason = phrase(
                "There is no option {option}. The only one is “number”.",
                option=quoted(min(unknown)),
            )
            raise UnreadableError("unknown_option", reason)
        if (given := (options or {}).get("number")) is None:
            self.shuffle(self._each, chance_of)
            return
        numbers = np.ravel(np.array(given, object)).tolist()
        if len(numbers) not in (1, len(self)):
            reason = phrase("Give one deal number, or one for each table.")
            raise UnreadableError("bad_number", reason)
        tables = [deal(self.suits, plain(number)) for number in numbers]
        for at in range(len(self)):
            self.put(at, tables[at % len(tables)])

    def shuffle(self, places: Array, chance_of: Chances) -> None:
        """Start a random deal at each of those tables."""
        for at in places.tolist():
            kernels.lay_out(self._boards, self._games, at, chance_of(at).permutation(_PACK))

    def put(self, at: int, table: Table) -> None:
        start, game = encode(table), self._games[at]
        self._boards[at] = start.board[0]
        game["stock"][MAX_STOCK - len(start.stock) :] = start.stock
        game["deals"], game["hidden"] = len(start.stock) // COLUMNS, kernels.NEW

    def act(self, given: Any, resting: Array, *, ignore_masked: bool) -> None:
        """Take the action of each table that is not resting. If one is refused, none is taken."""
        actions = np.ravel(given)
        if actions.dtype.kind not in "iu":
            raise no_such_action(actions.squeeze().tolist())
        if len(actions) != len(self):
            reason = phrase(
                "Give one action for each table. Tables: {tables}. Actions: {actions}.",
                tables=len(self),
                actions=len(actions),
            )
            raise UnreadableError("wrong_number_of_actions", reason)
        at = kernels.act(*self._arrays, actions.astype(np.int64), resting, bool(ignore_masked))
        if at >= 0:
            raise self._refusal(at, int(actions[at]))

    def observe(self) -> Seen:
        """Call this after every change: it also finds the legal actions."""
        observations = np.zeros((len(self), *SHAPE), np.int8)
        masks, rewards = np.zeros((len(self), ACTIONS), np.int8), np.zeros(len(self))
        kernels.observe(*self._arrays, self._card_reward, observations, masks, rewards)
        ended, won = self._games["choices"] == 0, self._games["sets"] == SETS
        return Seen(observations, masks, rewards, ended, won)

    def views(self) -> list[View]:
        return [view_of(observation, self.suits) for observation in self.observe().observations]

    def draw(self, chance: np.random.Generator) -> Array:
        """A legal action for each table, each as likely as another. If it has none, any."""
        drawn = (chance.random(len(self)) * self._games["choices"]).astype(np.int64)
        return np.asarray(self._games["legal"][self._each, drawn], np.int64)

    def _refusal(self, at: int, action: int) -> IllegalMoveError:
        """The error for a masked action, with the reason that the rules give."""
        try:
            self.views()[at].judge(move_of(action))
        except IllegalMoveError as refusal:
            reason = phrase(
                "Action {action} ({move}) is masked. {reason} "
                'Choose an action that info["action_mask"] marks.',
                action=action,
                move=str(move_of(action)),
                reason=refusal.reason,
                table=at,
            )
            error = IllegalMoveError("masked_action", reason)
            return error.at(phrase("Table {table}", table=at)) if len(self) > 1 else error
        raise AssertionError("The rules allow an action that is masked.")


def plain(number: Any) -> Any:
    """One of NumPy's numbers as Python's own, which is all that the rules take."""
    return number.item() if isinstance(number, np.generic) else number
