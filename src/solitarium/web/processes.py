"""Child processes: their cores, and ending with their parent. It imports nothing of Django."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress

#: Those that this process was started with. Only Linux lets a process choose.
CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []


def keep_to(cores: Iterable[int]) -> None:
    """Run this thread, and the threads and processes that it starts, on these cores alone."""
    if sys.platform == "linux":
        with suppress(OSError):  # a sandbox may forbid it, or have taken the core away
            os.sched_setaffinity(0, cores)


def end_with_parent() -> None:
    """From now on, end this process and its children as soon as its parent is gone."""
    threading.Thread(target=_follow_parent, daemon=True).start()


def end_children() -> None:
    for child in multiprocessing.active_children():
        child.kill()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        end_children()
        os._exit(1)
