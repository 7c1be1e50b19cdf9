"""Trying out a deck that a player has made: which of its shuffles the solver wins."""

import time
from collections.abc import Iterable, Iterator

from solitarium.core.shuffling import draws_from
from solitarium.games.roma.dealing import shuffle
from solitarium.games.roma.decks import Deck
from solitarium.games.roma.rules import Table
from solitarium.solvers.roma.impossibility import cannot_win
from solitarium.solvers.roma.solver import search

_SECONDS_FOR_A_DEAL = 0.7


def dealt(deck: Deck, goal: int, seed: str) -> Table:
    return shuffle(deck, draws_from(seed.encode()), goal)


def all_won(deck: Deck, goal: int, seeds: Iterable[str], seconds: float) -> list[str]:
    """The seeds of the deals that the solver wins in that time."""
    return list(_won(deck, goal, seeds, seconds))


def first_won(deck: Deck, goal: int, seeds: Iterable[str], seconds: float) -> str | None:
    return next(_won(deck, goal, seeds, seconds), None)


def _won(deck: Deck, goal: int, seeds: Iterable[str], seconds: float) -> Iterator[str]:
    deadline = time.perf_counter() + seconds
    for seed in seeds:
        table, now = dealt(deck, goal, seed), time.perf_counter()
        if now > deadline or cannot_win(table.view):
            return
        if search(table, now + _SECONDS_FOR_A_DEAL):
            yield seed
