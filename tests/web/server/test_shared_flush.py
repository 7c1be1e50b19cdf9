import asyncio
import os
import threading

import pytest
from django.http import HttpResponse

from solitarium.web.server import flushing
from solitarium.web.server.gateway import Gateway
from tests.support.loops import in_a_loop


@pytest.fixture
def gateway(settings, tmp_path, monkeypatch):
    """In front of an application that accepts everything, on an SQLite file of its own."""

    def application(environ, start_response):
        start_response("200 OK", [])
        return HttpResponse()

    (tmp_path / "site-wal").touch()
    database = {"NAME": tmp_path / "site", "OPTIONS": {"init_command": ""}}
    monkeypatch.setattr(flushing, "settings", type("S", (), {"DATABASES": {"default": database}}))
    monkeypatch.setattr(HttpResponse, "close", lambda _: None)
    return Gateway(application)


async def status_of_a_move(gateway):
    sent = asyncio.Queue()
    place = {"client": ("127.0.0.1", 1), "server": ("127.0.0.1", 2), "scheme": "http"}
    request = {"method": "POST", "path": "/api/v1/games/1/actions", "query_string": b""}
    await gateway({**place, **request, "headers": []}, None, sent.put)
    return sent.get_nowait()["status"]


def test_a_reply_waits_for_a_flush_that_began_after_its_commit(gateway, monkeypatch):
    begun, may_end = threading.Semaphore(0), threading.Semaphore(0)
    monkeypatch.setattr(os, "fdatasync", lambda _: (begun.release(), may_end.acquire()), False)

    async def answered():
        first = asyncio.create_task(status_of_a_move(gateway))
        await asyncio.to_thread(begun.acquire)
        second = asyncio.create_task(status_of_a_move(gateway))
        await asyncio.sleep(0.05)
        states = [(first.done(), second.done())]
        may_end.release()
        await first
        await asyncio.to_thread(begun.acquire, timeout=30)
        states.append((first.done(), second.done()))
        may_end.release()
        return states, await second

    assert in_a_loop(answered()) == ([(False, False), (True, False)], 200)


def test_a_failed_flush_is_not_acknowledged(gateway, monkeypatch):
    def fail(_):
        raise OSError(5, "Input/output error")

    monkeypatch.setattr(os, "fdatasync", fail, False)
    assert in_a_loop(status_of_a_move(gateway)) == 503
