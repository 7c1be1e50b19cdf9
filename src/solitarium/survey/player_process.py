"""Someone's own player, run in a process that is sent only views.

There it can reach no unseen card, and it can be ended whatever it is doing. The referee sends a
pickled view and the seconds allowed. The reply is a line of JSON: ``moves``, or an ``error``.
"""

import faulthandler
import itertools
import json
import numbers
import os
import pickle
import pkgutil
import queue
import signal
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import psutil

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase, quoted
from solitarium.games.spider.moves import Move, split_moves
from solitarium.games.spider.rules import View

#: A game that is not won after this many moves is lost.
MOST_MOVES = 5000
LOADING_SECONDS = 120

_LONGEST_TEXT = 300
_GRACE_SECONDS = 5


class PlayerError(Exception):
    """The player gave no moves. ``cause`` is ``error``, ``timeout`` or ``crash``."""

    def __init__(self, cause: str, detail: str) -> None:
        super().__init__(cause, detail)
        self.cause, self.detail = cause, detail


class PlayerProcess:
    """The function ``MODULE:FUNCTION``, loaded. Use it with ``contextlib.closing``."""

    def __init__(self, name: str) -> None:
        # The module is looked for in the current folder, and wherever this process would look.
        paths = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        self._process = subprocess.Popen(
            [sys.executable, "-m", __name__, name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | paths,
        )
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()
        try:
            self._reply(LOADING_SECONDS)
        except PlayerError as error:
            self.close()
            reason = phrase(
                "The player {name} cannot be loaded ({cause}). Give MODULE:FUNCTION, as in "
                "my_player:choose, for a file my_player.py in this folder or an installed module.",
                name=quoted(name, 100),
                cause=error.detail,
            )
            raise UnreadableError("unknown_player", reason) from None

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def ask(self, view: View, seconds: float) -> list[str]:
        """The player's next moves. After a timeout or a crash, the process is gone."""
        assert self._process.stdin
        with suppress(OSError):  # if it has ended, its reply says so
            self._process.stdin.write(pickle.dumps((view, seconds)))
            self._process.stdin.flush()
        return self._reply(seconds)

    def close(self) -> None:
        """End the process, and any that it started."""
        if self.is_running:
            with suppress(psutil.Error):
                for child in psutil.Process(self._process.pid).children(recursive=True):
                    with suppress(psutil.Error):
                        child.kill()
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def _listen(self, replies: IO[bytes]) -> None:
        with replies:
            for line in replies:
                self._replies.put(line)
        self._replies.put(b"")

    def _reply(self, seconds: float) -> list[str]:
        try:
            line = self._replies.get(timeout=min(seconds, threading.TIMEOUT_MAX))
        except queue.Empty:
            self.close()
            raise PlayerError("timeout", f"no answer within {seconds:g} s") from None
        if not line.endswith(b"\n"):
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE_SECONDS)
            self.close()
            raise PlayerError("crash", f"the process ended with status {self._process.returncode}")
        reply = json.loads(line)
        if "error" in reply:
            raise PlayerError("error", reply["error"])
        return list(reply["moves"])


def _serve(name: str) -> None:
    """In the player's process. What it prints goes to standard error, and it has no input."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", 1, "ascii")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the referee, who ends this
    _end_after(LOADING_SECONDS)
    try:
        if not callable(choose := pkgutil.resolve_name(name)):
            raise TypeError(f"{name} is not a function")
    except BaseException as error:
        print(json.dumps({"error": _described(error)}), file=replies)
        return
    reply: dict[str, Any] = {"moves": []}
    with suppress(EOFError, BrokenPipeError):
        while True:
            faulthandler.cancel_dump_traceback_later()
            print(json.dumps(reply), file=replies)
            view, seconds = pickle.load(requests)
            _end_after(seconds)
            try:
                reply = {"moves": _named(choose(view))}
            except BaseException as error:
                reply = {"error": _described(error)}


def _end_after(seconds: float) -> None:
    """A player that hangs must end even if its referee was killed. This timer needs no GIL."""
    faulthandler.dump_traceback_later(min(seconds, 1e6) + _GRACE_SECONDS, exit=True)


def _named(answer: Any) -> list[str]:
    """The moves in a player's answer: a move, text, a hint, any series of moves, or None."""
    if isinstance(answer, str):
        answer = split_moves(answer)
    moves = [answer] if isinstance(answer, Move) else getattr(answer, "moves", answer)
    if moves is None:
        return []
    if isinstance(moves, numbers.Integral):
        raise TypeError(f"{moves} is no move. solitarium.envs.move_of gives an action's move.")
    found = itertools.islice(moves, MOST_MOVES + 1)
    return [str(move)[:_LONGEST_TEXT] for move in found]


def _described(error: BaseException) -> str:
    """The error on one line, with the place where the player's code raised it."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [each for each in frames if each.filename not in (__file__, pkgutil.__file__)]
    own = [each for each in own if "importlib" not in each.filename]
    place = f"{Path(own[-1].filename).name}, line {own[-1].lineno}: " if own else ""
    return " ".join(f"{place}{type(error).__name__}: {error}"[:_LONGEST_TEXT].split())


if __name__ == "__main__":
    _serve(sys.argv[1])
