"""The bounded executor in which all solving happens.

It uses processes of low priority rather than threads. Compiling holds the interpreter's lock for
many seconds, and so does any search written in Python, which would stall the players' moves.
When there is no room, a call raises ``BusyError``. No wait here is without an end.
"""

import multiprocessing
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, TypeVar

from solitarium.core.words import phrase
from solitarium.solvers.advice import advisor_for
from solitarium.web.advice import worker
from solitarium.web.connections import release_connection
from solitarium.web.http.refusals import BusyError
from solitarium.web.priority import give_way
from solitarium.web.processes import CORES, end_children

PROCESSES = 2
#: How many requests one web worker lets run or wait. Each holds one of its threads meanwhile.
SLOTS = 3

SECONDS_TO_COMPILE = 300.0  # enough on a slow machine
_SECONDS_IN_QUEUE = 3
_SECONDS_TO_ANSWER = 60

_Answer = TypeVar("_Answer")


class _Pool:
    def __init__(self) -> None:
        self.processes = ProcessPoolExecutor(
            PROCESSES, multiprocessing.get_context("spawn"), worker.prepare, (CORES,)
        )
        self.idle = threading.Semaphore(PROCESSES)
        self.warming: dict[str, list[Future[None]]] = {}

    def submit(self, function: Callable[..., _Answer], *arguments: Any) -> Future[_Answer]:
        try:
            return self.processes.submit(function, *arguments)
        except RuntimeError as error:
            if "shutdown" not in str(error):
                raise
            stopping.set()  # some versions of Python shut the pool down before ``stop`` is called
            raise _busy() from None


#: Set once this process is ending. Its other threads may still ask, and are told that it is busy.
stopping = threading.Event()

_slots = threading.BoundedSemaphore(SLOTS)
_lock = threading.Lock()
_pool: _Pool | None = None


@contextmanager
def _busy_on_failure() -> Iterator[None]:
    global _pool
    try:
        yield
    except BrokenExecutor:  # a process was killed, perhaps for memory: the next call starts afresh
        with _lock:
            _pool = None
        raise _busy() from None
    except TimeoutError:
        raise _busy() from None


def stop() -> None:
    """End the solver's processes, and start no more."""
    stopping.set()
    end_children()


def warm_up(games: Iterable[str]) -> None:
    """Start compiling the advisors of these games, and return at once."""
    for game in games:
        _warmed(game)


@_busy_on_failure()
def require_warm(game: str, seconds: float) -> None:
    """Wait that long at most for a game's advisor to compile. A failure shows in the next call."""
    release_connection()  # every call comes here first
    if wait(_warmed(game)[1], seconds).not_done:
        reason = phrase("The solver is being set up, which takes a minute. Try again soon.")
        raise BusyError("warming_up", reason)


def ask(game: str, question: str, *arguments: Any) -> Any:
    """The answer of the function of that name in a game's advisor."""
    return run(game, worker.call, game, question, *arguments)


@_busy_on_failure()
def run(game: str, function: Callable[..., _Answer], *arguments: Any) -> _Answer:
    """Call a function in a process that has the game's advisor."""
    if not _slots.acquire(blocking=False):
        raise _busy()
    try:
        require_warm(game, SECONDS_TO_COMPILE)  # or a second process would compile the same code
        pool, _ = _warmed(game)
        if not pool.idle.acquire(timeout=_SECONDS_IN_QUEUE):
            raise _busy()
        answer = pool.submit(function, *arguments)
        answer.add_done_callback(lambda _: pool.idle.release())
        return answer.result(_SECONDS_TO_ANSWER)
    finally:
        _slots.release()
        give_way()


@contextmanager
def one_at_a_time(lock: threading.Lock, seconds: float = 0) -> Iterator[None]:
    """Keep a kind of long work to one process, so that the other stays free for hints."""
    if not lock.acquire(timeout=seconds):
        raise _busy()
    try:
        yield
    finally:
        lock.release()


def _warmed(game: str) -> tuple[_Pool, list[Future[None]]]:
    global _pool
    with _lock:
        if stopping.is_set():
            raise _busy()
        _pool = _pool or _Pool()
        if game not in _pool.warming:
            parts = advisor_for(game).warm_up_parts()
            _pool.warming[game] = [_pool.submit(part) for part in parts]
        return _pool, _pool.warming[game]


def _busy() -> BusyError:
    return BusyError("busy", phrase("The solver is busy. Try again in a moment."))
