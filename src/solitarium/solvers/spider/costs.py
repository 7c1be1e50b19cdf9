"""How untidy a position is: the sum of the weights of its features. The beam keeps the cheapest."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import TypeAlias

import numpy as np

from solitarium.games.spider.cards import ACE, KING
from solitarium.solvers.compiling import inner
from solitarium.solvers.spider.board import FACE_DOWN, FELT, RANK, Array, Record

#: Each feature's weight with five deals left, with one, and with none.
Weights: TypeAlias = Mapping[str, Sequence[float]]

STAGES = 6

#: What things cost in one stage of a game, and how that stage is searched.
COSTS = np.dtype(
    [
        ("link", "i2", (16, 16, 2)),  # by a card's rank, the rank under it, and if the suits match
        ("load", "i2", 128),  # a column, by its load
        ("exposed", "i2", 16),  # a foot, by its rank
        ("face_down", "i2", 256),  # by a byte of a board's ``under``
        ("set", "i2"),
        ("move", "i2"),
        ("foresight", "i2"),  # in 64ths: how much the links that the next deal will make count
        ("hindsight", "i2"),  # and how much more they count in choosing the positions to deal on
        ("patience", "i2"),  # the layers without a cheaper position that end the stage
        ("width", "i2"),  # in 64ths of the attempt's width: how many positions a layer keeps
        ("roots", "i2"),  # and how many are dealt on
    ],
    align=True,
)

_CARD, _UNDER, _SAME_SUIT = np.indices((16, 16, 2))
_IN_ORDER = _UNDER == _CARD + 1
_FIRST = _UNDER == FELT
_BREAK = ~_IN_ORDER & ~_FIRST
_OFF_SUIT = _IN_ORDER & (_SAME_SUIT == 0)
_HEIGHT = (_CARD - 7) / 6
_RANKS, _LOADS = np.arange(16), np.arange(128)

#: For each table in ``COSTS``, how much of each feature its entries have.
_FEATURES: dict[str, dict[str, Array]] = {
    "link": {
        "off_suit": _OFF_SUIT,
        "off_suit_height": _OFF_SUIT * _HEIGHT,
        "on_higher": _BREAK & (_UNDER > _CARD),
        "on_two_higher": _UNDER == _CARD + 2,
        "on_equal": _BREAK & (_UNDER == _CARD),
        "on_one_lower": _BREAK & (_UNDER == _CARD - 1),
        "on_lower": _BREAK & (_UNDER < _CARD),
        "break_height": _BREAK * _HEIGHT,
        "break_under_height": _BREAK * (_UNDER - 7) / 6,
        "king_on_card": _BREAK & (_CARD == KING),
        "card_on_ace": _UNDER == ACE,
        "first": _FIRST & (_CARD != KING),
        "first_height": (_FIRST & (_CARD != KING)) * _HEIGHT,
        "first_king": _FIRST & (_CARD == KING),
    },
    "load": {
        "empty": _LOADS == 0,
        "one_run": _LOADS == 1,
        "two_runs": _LOADS == 2,
        "three_runs": _LOADS == 3,
        "deep": np.clip(_LOADS - 5, 0, 12) / 2,
    },
    "exposed": {
        "exposed_ace": _RANKS == ACE,
        "exposed_height": (_RANKS != FELT) * (_RANKS - 7) / 6,
    },
    "face_down": {"face_down": np.arange(256) >= FACE_DOWN},
}

# How much of each of a weight's three values a stage takes, by the number of deals left.
_BLEND = np.array([(0, 0, 1), *((n / 4, 1 - n / 4, 0) for n in range(STAGES - 1))])

#: The mean and the spread of what a randomized search adds to a weight. Suits count for less and
#: room for more, as it is room that a hard deal lacks.
_SHIFTS = {"off_suit": (-17, 6), "empty": (-25, 25), "one_run": (-10, 15), "hindsight": (25, 40)}
_USUAL_SHIFT = (0, 11)
_EFFORT = ("move", "patience", "width", "roots")  # the weights that are never randomized


@cache
def shipped_weights(aim: str) -> Weights:
    """The weights tuned for a ``quick`` win or for a ``short`` one."""
    weights: Weights = json.loads((files(__package__) / "weights.json").read_bytes())[aim]
    return weights


def randomized_weights(seed: int) -> Weights:
    """Weights far from the tuned ones, which fail on some deals at any width."""
    shake, weights = np.random.default_rng(seed), dict(shipped_weights("quick"))
    for name, values in weights.items():
        if name not in _EFFORT:
            shift = shake.normal(*_SHIFTS.get(name, _USUAL_SHIFT))
            weights[name] = [value + shift for value in values]
    return weights


def stage_costs(weights: Weights, noise: float = 0, seed: int = 0) -> Array:
    """The costs of each stage, by the number of deals left.

    ``noise`` shakes the price of each link and each face-down card, so that a search which failed
    does not fail in the same way again.
    """
    staged = {name: _BLEND @ values for name, values in weights.items()}
    shake = np.random.default_rng(seed)
    stages = np.zeros(STAGES, COSTS)
    for field in COSTS.names or ():
        if field not in _FEATURES:
            stages[field] = np.rint(staged[field])
            continue
        features = _FEATURES[field].items()
        table = sum(np.multiply.outer(staged[name], amount) for name, amount in features)
        if noise and field in ("link", "face_down"):
            table += (table != 0) * shake.normal(0, noise, stages[field].shape[1:])
        stages[field] = np.rint(table)
    return stages


@inner
def link(costs: Record, under: int, card: int, mask: int) -> int:
    """What it costs for a card to lie on that one."""
    cost: int = costs.link[card & RANK, under & RANK, np.uint8((under ^ card) & mask == 0)]
    return cost
