"""A Dask cluster: one that is already running, or one made for the occasion on this machine."""

import itertools
import logging
import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, TypeVar

import dask
import distributed
from dask.system import CPU_COUNT
from distributed.comm.core import CommClosedError

from solitarium.core.errors import SolitariumError, UnreadableError
from solitarium.core.words import phrase, quoted

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

_LOOPBACK = "127.0.0.1"
_CONNECT_SECONDS = 10
_QUIET = {
    "distributed.worker.profile.enabled": False,  # it samples the stack 100 times a second
    "distributed.admin.tick.interval": "1s",
    "distributed.admin.tick.limit": "1h",  # compiling holds the GIL for seconds
    "distributed.admin.system-monitor.gil.enabled": False,
}


@contextmanager
def connect(scheduler: str | None = None, workers: int | None = None) -> Iterator[Any]:
    """A Dask client of that scheduler, or else of local workers: by default, one for each core."""
    with ExitStack() as stack:
        stack.enter_context(dask.config.set(_QUIET))
        if scheduler is None:
            client = distributed.Client(stack.enter_context(_local_cluster(workers)))
        else:
            client = _client_of(scheduler)
        stack.enter_context(client)
        try:
            yield client
        except (CancelledError, CommClosedError, distributed.KilledWorker) as error:
            raise SolitariumError(
                "cluster_lost",
                phrase("The cluster stopped working. Run the same command again to go on."),
            ) from error


def threads(client: Any) -> int:
    """How many tasks the cluster can run at once, for now."""
    return sum(client.nthreads().values())


def results(
    client: Any, work: Callable[[_Task], _Result], tasks: Iterable[_Task]
) -> Iterator[_Result]:
    """The result of each task, as it ends. Dask gives a lost worker's tasks to another.

    Only a few tasks for each worker are handed over at a time, so the scheduler's load does not
    grow with their number.
    """

    # The scheduler unpickles what it is given, and may lack solitarium. So it gets bytes, and a
    # local function, which is pickled as code and not by its name.
    def run(pickled: bytes) -> Any:
        return pickle.loads(pickled)()

    futures = (client.submit(run, pickle.dumps(partial(work, task)), pure=False) for task in tasks)
    running = distributed.as_completed(loop=client.loop)

    def top_up() -> None:
        wanted = 4 * max(threads(client), 1) - running.count()
        running.update(list(itertools.islice(futures, max(wanted, 0))))

    top_up()
    for batch in running.batches():
        top_up()
        for future in batch:
            try:
                yield future.result()
            except ImportError as error:
                reason = phrase(
                    "A worker cannot import {module}. Install this version of solitarium on each.",
                    module=quoted(error.name or "solitarium", 100),
                )
                raise SolitariumError("worker_not_ready", reason) from error


def _local_cluster(workers: int | None) -> Any:
    return distributed.LocalCluster(
        n_workers=workers or CPU_COUNT,
        threads_per_worker=1,
        host=_LOOPBACK,
        dashboard_address=None,
        # With no address, the scheduler's health routes would take a fixed port.
        scheduler_kwargs={"dashboard_address": f"{_LOOPBACK}:0"},
        memory_limit=0,
        silence_logs=logging.CRITICAL,
    )


def _client_of(scheduler: str) -> Any:
    try:
        return distributed.Client(scheduler, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError, OverflowError) as error:
        raise UnreadableError(
            "no_scheduler",
            phrase(
                "No Dask scheduler answers at {address}. An address is like tcp://127.0.0.1:8786.",
                address=quoted(scheduler, 100),
            ),
        ) from error
