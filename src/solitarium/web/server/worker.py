"""The life of one web worker. A spawned one imports this before Django is set up."""

import asyncio
import gc
import logging
import multiprocessing.util
import sys
import threading
from collections.abc import Awaitable, Callable
from importlib import import_module
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.cache import close_caches
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, connection, connections, reset_queries

from solitarium.web import processes
from solitarium.web.advice import executor
from solitarium.web.http.static import static_version
from solitarium.web.server import ports, sqlite


def start(index: int, workers: int) -> Callable[..., Awaitable[None]]:
    """Load the site, in a process that ends when the server does."""
    if workers == len(processes.CORES):
        # Only one of its threads runs at a time, and each would else wait behind other workers'.
        processes.keep_to([processes.CORES[index]])
    processes.end_with_parent()  # or it would serve on when that is killed, and keep the port
    # A process waits for its children as it exits, and the solver's would never be told to end.
    multiprocessing.util.Finalize(None, executor.stop, exitpriority=100)
    application: WSGIApplication = import_module("solitarium.web.wsgi").application
    # Models can be imported only now.
    from solitarium.web.competition.daily import keep_dealing_ahead
    from solitarium.web.ops.clean_up import clean_up_daily
    from solitarium.web.ops.database import adopt_secret_key
    from solitarium.web.play.rules import games
    from solitarium.web.server.gateway import Gateway

    adopt_secret_key()
    connections.close_all()
    if connection.vendor == "postgresql":
        from solitarium.web.server.postgresql import use_pool

        use_pool()
    else:
        sqlite.wait_evenly()
    import_module(settings.ROOT_URLCONF)  # so that the first player does not wait for it
    if settings.WARM_UP:
        executor.warm_up(rules.name for rules in games())
        threading.Thread(target=keep_dealing_ahead, daemon=True).start()
    threading.Thread(target=clean_up_daily, daemon=True).start()
    static_version()
    _drop_unused_work()
    gc.freeze()  # a full collection of all that is loaded would stall every player's move
    gc.set_threshold(10_000)  # a request makes more objects than the default, and keeps none
    # A move gives up the interpreter at each query, and would wait 5 ms to get it back.
    sys.setswitchinterval(0.002)
    logging.raiseExceptions = False  # on a full disk, each request would print a traceback
    asyncio.get_event_loop().call_soon(ports.drop_stalled_readers)
    return Gateway(application)


def _drop_unused_work() -> None:
    """What Django and logging would do for every request, for features that the site lacks."""
    request_started.disconnect(reset_queries)
    request_started.disconnect(close_old_connections)  # that is done as each request ends too
    request_finished.disconnect(close_caches)
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging._srcfile = None  # as logging's manual advises, where no line names its source
