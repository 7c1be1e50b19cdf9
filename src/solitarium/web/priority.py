"""Long work gives way to players' moves, since a worker's threads share one interpreter."""

import math
import threading
import time

_SECONDS_OF_A_SHORT_REQUEST = 0.003
_SECONDS_BETWEEN_RESTS = 0.001
_SECONDS_TO_NOTICE = 0.00002  # the gateway needs the interpreter to see that a move has come
_MOST_NAPS = 10  # of a millisecond, so that long work still ends on a busy site

#: The requests for actions that this worker has yet to answer. Its gateway keeps the set.
moves: set[object] = set()


class _Request(threading.local):
    is_move = False
    next_rest = math.inf  # by the thread's own clock


_request = _Request()


def begin_request(*, is_move: bool, can_wait: bool) -> None:
    """One that can wait gives way from its start, and any other once it has proved long."""
    _request.is_move = is_move
    _request.next_rest = 0 if can_wait else time.thread_time() + _SECONDS_OF_A_SHORT_REQUEST
    give_way()


def give_way() -> None:
    """Call it between the steps of long work. It rests if other players' moves are waiting."""
    if time.thread_time() > _request.next_rest:
        time.sleep(_SECONDS_TO_NOTICE)
        for _ in range(_MOST_NAPS):
            if len(moves) > _request.is_move:
                time.sleep(0.001)
        _request.next_rest = time.thread_time() + _SECONDS_BETWEEN_RESTS
