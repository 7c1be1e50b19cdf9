"""Doing in one go whatever work arrived while the last lot was being done."""

import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


class Batcher(Generic[_Task, _Result]):
    """A thread that gives ``work`` up to ``most`` tasks at a time. It never waits for more."""

    def __init__(self, work: Callable[[Sequence[_Task]], Sequence[_Result]], most: int) -> None:
        self._work, self._most = work, most
        self._waiting: queue.SimpleQueue[tuple[_Task, Future[_Result]]] = queue.SimpleQueue()
        threading.Thread(target=self._run, name="batches", daemon=True).start()

    def do(self, task: _Task) -> _Result:
        """Wait for the task's result. What ``work`` raises is raised for each task of its batch."""
        result: Future[_Result] = Future()
        self._waiting.put((task, result))
        return result.result()

    def _run(self) -> None:
        while True:
            batch = [self._waiting.get()]
            while len(batch) < self._most and not self._waiting.empty():
                batch.append(self._waiting.get())
            try:
                results = self._work([task for task, _ in batch])
            except Exception as error:
                for _, future in batch:
                    future.set_exception(error)
            else:
                for (_, future), result in zip(batch, results, strict=True):
                    future.set_result(result)
