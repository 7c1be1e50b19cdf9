"""Which threads answer a request. They all run the same Django application.

Each kind of work has threads of its own, so that a move never queues behind a password, an export
or the solver, and none of those can take more than its share of the interpreter.
"""

import asyncio
import re
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

from solitarium.web.advice.executor import SLOTS
from solitarium.web.http.limits import PASSWORDS

_Result = TypeVar("_Result")


class Lane:
    """Threads and their queue. It spares each request the locks of ``run_in_executor``."""

    def __init__(
        self,
        requests: str,
        threads: int,
        *,
        one_write_a_player: bool = False,
        rest: float = 0,
        alone: float = 0,
    ) -> None:
        self.requests = re.compile(requests)  #: matches ``METHOD /path``
        self.one_write_a_player = one_write_a_player
        self.rest = rest  #: after a job, this many times the processor time that it took
        self._alone = alone  # the seconds for which a job keeps the next from starting
        self._turn, self._turn_ends = threading.Lock(), 0.0
        self._jobs: SimpleQueue[tuple[asyncio.Future[Any], Callable[[], Any]]] = SimpleQueue()
        for _ in range(threads):
            threading.Thread(target=self._work, daemon=True).start()

    @property
    def has_queue(self) -> bool:
        return not self._jobs.empty()

    def run(self, job: Callable[[], _Result]) -> "asyncio.Future[_Result]":
        future = asyncio.get_running_loop().create_future()
        self._jobs.put((future, job))
        return future

    def _work(self) -> None:
        while True:
            future, job = self._jobs.get()
            if has_turn := self._turn.acquire(timeout=max(self._turn_ends - time.monotonic(), 0)):
                self._turn_ends = time.monotonic() + self._alone
            start = self.rest and time.thread_time()
            try:
                future.get_loop().call_soon_threadsafe(future.set_result, job())
            except Exception as error:
                future.get_loop().call_soon_threadsafe(future.set_exception, error)
            if has_turn:
                self._turn.release()
            if self.rest:
                time.sleep(min(self.rest * (time.thread_time() - start), 0.2))


def start_lanes(*, is_sqlite: bool) -> list[Lane]:
    """The first that matches a request takes it. The first of all is for moves."""
    return [
        # One runs while the other waits for PostgreSQL. With SQLite there is nothing to wait for,
        # and two at once would pass the interpreter to and fro at every column that they read.
        Lane("POST .*/actions$", 2, one_write_a_player=True, alone=0.004 if is_sqlite else 0),
        # These mostly wait for the solver. The rest keeps a flood of quick questions in check.
        Lane(
            r"POST .*/(hint|outlook|solution|coach-result|[\w-]*review|decks/.*/(trial|games))$"
            "|POST /api/v1/study/(plans|verdict|arrangements)$|POST .*/second-try$"
            "|POST /api/v1/rooms(/.*/rounds)?$",
            SLOTS + 1,
            rest=40,
        ),
        # These may solve a deal.
        Lane(r"POST /api/v1/games$|GET /(sw\.js|offline/copy\.json|\w+/deals\.json)$", 2),
        Lane("POST /api/v1/password-resets$", 1),
        Lane(PASSWORDS.requests.pattern, 1, rest=2),
        Lane(r"GET /api/v1/(me/export|.*/results\.csv)", 1),
        Lane(
            "GET /api/v1/(.*/line$|.*/replay$|replays/)|POST /api/v1/roma/(check|read-deck)$",
            1,
            rest=1,
        ),
        Lane("", 2, one_write_a_player=True),
    ]
