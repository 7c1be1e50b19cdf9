"""The life of one web worker. A spawned one imports this before Django is set up."""

import multiprocessing.util
from wsgiref.types import WSGIApplication

from solitarium.web import processes


def start() -> WSGIApplication:
    """Load the site, in a process that ends when the server does."""
    processes.end_with_parent()  # or it would serve on when that is killed, and keep the port
    # A process waits for its children as it exits, and the solver's would never be told to end.
    multiprocessing.util.Finalize(None, processes.end_children, exitpriority=100)
    from solitarium.web.wsgi import application

    return application
