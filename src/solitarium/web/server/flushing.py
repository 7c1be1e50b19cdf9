"""One flush to disk for all the commits that a worker has made meanwhile.

SQLite would flush each commit while it holds the only right to write. In a worker it only appends
to its log, and no reply is sent until that log has been flushed. So nothing that was acknowledged
is lost in a power cut.
"""

import asyncio
import os
from contextlib import suppress
from typing import Any

from django.conf import settings

from solitarium.web.server.lanes import Lane

_SECONDS_TO_GATHER = 0.02  #: the longest that a flush waits for moves that are queued


class SharedFlush:
    def __init__(self) -> None:
        """Make it with no connection open."""
        database: dict[str, Any] = settings.DATABASES["default"]
        database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=NORMAL"
        self._log, self._thread = f"{database['NAME']}-wal", Lane("", 1)
        self._next: asyncio.Task[None] | None = None
        self._no_moves_to_come, self._disk = asyncio.Event(), asyncio.Lock()

    async def wait(self, *, more_to_come: bool) -> None:
        """Return once all that was committed before the call is on disk. Raises ``OSError``."""
        self._next = self._next or asyncio.create_task(self._gather_and_flush())
        if not more_to_come:
            self._no_moves_to_come.set()
        await asyncio.shield(self._next)

    async def _gather_and_flush(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_TO_GATHER):
                await self._no_moves_to_come.wait()
        async with self._disk:
            self._next = None
            self._no_moves_to_come.clear()
            await self._thread.run(self._flush)

    def _flush(self) -> None:
        with suppress(FileNotFoundError):  # SQLite removes the log only after flushing it
            log = os.open(self._log, os.O_RDWR)
            try:
                getattr(os, "fdatasync", os.fsync)(log)
            finally:
                os.close(log)
