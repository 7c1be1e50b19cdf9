"""The life of one web worker. A spawned one imports this before Django is set up."""

import multiprocessing
import multiprocessing.util
import os
import threading
from wsgiref.types import WSGIApplication


def start() -> WSGIApplication:
    """Load the site, in a process that ends when the server does."""
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # A process waits for its children as it exits, and the solver's would never be told to end.
    multiprocessing.util.Finalize(None, _end_children, exitpriority=100)
    from solitarium.web.wsgi import application

    return application


def _end_with_parent() -> None:
    """A worker whose parent was killed would otherwise serve on, and keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        _end_children()
        os._exit(1)


def _end_children() -> None:
    for child in multiprocessing.active_children():
        child.kill()
