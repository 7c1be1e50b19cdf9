import asyncio
import threading
from types import SimpleNamespace

import pytest

from solitarium.web import priority
from solitarium.web.server.lanes import Lane
from tests.support.loops import in_a_loop


def starts_beside_the_first(alone, patience):
    async def run():
        lane, has_started = Lane("", 2, alone=alone), threading.Event()
        first = lane.run(lambda: has_started.wait(patience))
        await asyncio.sleep(0.01)
        await lane.run(has_started.set)
        return await first

    return in_a_loop(run())


def test_a_short_job_runs_alone():
    assert not starts_beside_the_first(alone=60, patience=0.2)


def test_a_long_job_holds_up_no_other():
    assert starts_beside_the_first(alone=0.05, patience=60)


@pytest.mark.parametrize(
    ("can_wait", "moves", "naps"), [(True, 1, 10), (True, 0, 0), (False, 1, 0)]
)
def test_a_request_that_can_wait_gives_way_to_moves_for_a_while(monkeypatch, can_wait, moves, naps):
    taken = []
    clock = SimpleNamespace(sleep=taken.append, thread_time=lambda: 1)
    monkeypatch.setattr(priority, "time", clock)
    monkeypatch.setattr(priority, "moves", set(range(moves)))
    monkeypatch.setattr(priority, "_request", priority._Request())
    priority.begin_request(is_move=False, can_wait=can_wait)
    assert taken == [priority._SECONDS_TO_NOTICE] * can_wait + [0.001] * naps
