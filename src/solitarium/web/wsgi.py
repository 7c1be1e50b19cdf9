"""The application that each web worker loads."""

import gc
import os
import sys
import threading
from importlib import import_module
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connections

from solitarium.web.advice import executor

# For all but moves. A request for advice holds one while it waits.
_THREADS = 3 + executor.SLOTS


def _start() -> WSGIApplication:
    os.environ["DJANGO_SETTINGS_MODULE"] = "solitarium.web.settings"
    django = get_wsgi_application()
    # Models can be imported only now.
    from solitarium.web.competition.daily import keep_dealing_ahead
    from solitarium.web.hosting.database import adopt_secret_key
    from solitarium.web.hosting.gateway import Gateway
    from solitarium.web.hosting.housekeeping import clean_up_daily
    from solitarium.web.play.rules import games

    adopt_secret_key()
    connections.close_all()
    import_module(settings.ROOT_URLCONF)  # so that the first player does not wait for it
    if settings.WARM_UP:
        executor.warm_up(rules.name for rules in games())
        threading.Thread(target=keep_dealing_ahead, daemon=True).start()
    threading.Thread(target=clean_up_daily, daemon=True).start()
    gc.freeze()  # a full collection of all that is loaded would stall every player's move
    # A move gives up the interpreter at each query, and would wait 5 ms to get it back.
    sys.setswitchinterval(0.001)
    return Gateway(django, _THREADS)


application = _start()
