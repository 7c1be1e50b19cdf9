"""What runs inside an advising process. It imports nothing of Django."""

import multiprocessing
import os
import signal
import sys
import threading
from typing import Any

from solitarium.solvers.advice import advisor_for

_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


def prepare() -> None:
    """Give way to the web workers, and never outlive the one that started this process."""
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(19)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process of the terminal
    threading.Thread(target=_follow_parent, daemon=True).start()


def call(game: str, question: str, *arguments: Any) -> Any:
    """Call the function of that name in a game's advisor."""
    return getattr(advisor_for(game), question)(*arguments)


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
