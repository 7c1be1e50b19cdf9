"""One flush to disk for all the commits that a worker has made meanwhile.

SQLite would flush each commit while it holds the only right to write. In a worker it only appends
to its log, and no reply is sent until that log has been flushed. So nothing that was acknowledged
is lost in a power cut.
"""

import asyncio
import os
import time
from contextlib import suppress
from typing import Any

from django.conf import settings

from solitarium.web import priority
from solitarium.web.server.lanes import Lane

_SECONDS_TO_GATHER = 0.005  #: a flush waits this long, if more moves are on their way


class SharedFlush:
    def __init__(self) -> None:
        """Make it with no connection open."""
        database: dict[str, Any] = settings.DATABASES["default"]
        database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=NORMAL"
        self._log, self._thread = f"{database['NAME']}-wal", Lane("", 1)
        self._latest: asyncio.Future[None] | None = None
        self._has_begun = False

    async def wait(self) -> None:
        """Return once all that was committed before the call is on disk. Raises ``OSError``."""
        if self._latest is None or self._has_begun:
            self._has_begun = False
            self._latest = self._thread.run(self._flush)
        await asyncio.shield(self._latest)

    def _flush(self) -> None:
        if priority.moves:
            time.sleep(_SECONDS_TO_GATHER)
        self._has_begun = True
        with suppress(FileNotFoundError):  # SQLite removes the log only after flushing it
            log = os.open(self._log, os.O_RDWR)
            try:
                getattr(os, "fdatasync", os.fsync)(log)
            finally:
                os.close(log)
