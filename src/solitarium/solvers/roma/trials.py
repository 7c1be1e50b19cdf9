"""Trying out a deck that a player has made: which of its shuffles the solver wins."""

import time
from collections.abc import Iterable
from itertools import takewhile

from solitarium.core.shuffling import draws_from
from solitarium.games.roma.dealing import shuffle
from solitarium.games.roma.decks import Deck
from solitarium.games.roma.rules import Table
from solitarium.solvers.roma.solver import search

#: Of processor time, so that a busy server gives the same count.
_SECONDS_FOR_A_DEAL = 0.5


def dealt(deck: Deck, goal: int, seed: str) -> Table:
    return shuffle(deck, draws_from(seed.encode()), goal)


def all_won(deck: Deck, goal: int, seeds: Iterable[str], seconds: float) -> list[str] | None:
    """The seeds of the deals that the solver wins, unless time runs out before it has tried all."""
    deadline, won = time.perf_counter() + seconds, []
    for seed in seeds:
        if time.perf_counter() > deadline:
            return None
        if _is_won(dealt(deck, goal, seed)):
            won.append(seed)
    return won


def first_won(deck: Deck, goal: int, seeds: Iterable[str], seconds: float) -> str | None:
    deadline = time.perf_counter() + seconds
    in_time = takewhile(lambda _: time.perf_counter() < deadline, seeds)
    return next((seed for seed in in_time if _is_won(dealt(deck, goal, seed))), None)


def _is_won(table: Table) -> bool:
    return bool(search(table, time.thread_time() + _SECONDS_FOR_A_DEAL, time.thread_time))
