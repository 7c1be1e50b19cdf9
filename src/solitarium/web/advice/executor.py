"""The bounded executor in which all solving happens.

It uses processes of low priority rather than threads. Compiling holds the interpreter's lock for
many seconds, and so does any search written in Python, which would stall the players' moves.
When there is no room, a call raises ``BusyError`` at once.
"""

import multiprocessing
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import partial
from typing import Any, TypeVar

from solitarium.core.words import phrase
from solitarium.solvers import hindsight
from solitarium.web.advice import worker
from solitarium.web.http.refusals import BusyError

PROCESSES = 2
#: How many requests one web worker lets run or wait. Each holds one of its threads meanwhile.
SLOTS = 3

_PATIENCE_SECONDS = 300  # enough for the first compile on a slow machine

_Answer = TypeVar("_Answer")


class _Pool:
    def __init__(self) -> None:
        self.processes = ProcessPoolExecutor(
            PROCESSES, multiprocessing.get_context("spawn"), worker.prepare
        )
        self.warming: dict[str, Future[None]] = {}


_slots = threading.BoundedSemaphore(SLOTS)
_lock = threading.Lock()
_pool: _Pool | None = None


def warm_up(games: Iterable[str]) -> None:
    """Start compiling the advisors of these games, and return at once."""
    for game in games:
        _warmed(game)


def ask(game: str, question: str, *arguments: Any) -> Any:
    """The answer of the function of that name in a game's advisor."""
    return _run(game, worker.call, game, question, *arguments)


def look_back(game: str, positions: Sequence[object], seconds: float) -> hindsight.Hindsight:
    """Where in a line of positions the game could last be won."""
    outlook = partial(worker.call, game, "outlook")
    return _run(game, hindsight.look_back, outlook, positions, seconds)


def _run(game: str, function: Callable[..., _Answer], *arguments: Any) -> _Answer:
    global _pool
    if not _slots.acquire(blocking=False):
        raise _busy()
    try:
        pool, warming = _warmed(game)
        # Wait, or a second process would compile the same code. A failure shows in the call itself.
        warming.exception(_PATIENCE_SECONDS)
        return pool.processes.submit(function, *arguments).result(_PATIENCE_SECONDS)
    except BrokenExecutor:  # a process was killed, perhaps for memory: the next call starts afresh
        with _lock:
            _pool = None
        raise _busy() from None
    except TimeoutError:
        raise _busy() from None
    finally:
        _slots.release()


def _warmed(game: str) -> tuple[_Pool, Future[None]]:
    global _pool
    with _lock:
        _pool = _pool or _Pool()
        if game not in _pool.warming:
            _pool.warming[game] = _pool.processes.submit(worker.call, game, "warm_up")
        return _pool, _pool.warming[game]


def _busy() -> BusyError:
    return BusyError("busy", phrase("The solver is busy. Try again in a moment."))
