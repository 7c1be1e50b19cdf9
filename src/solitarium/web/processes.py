"""Processes that never outlive the one that started them. It imports nothing of Django."""

import multiprocessing
import os
import threading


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
