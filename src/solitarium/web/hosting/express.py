"""The express lane: plain moves, which are most of all requests, answered many at a time.

A batch costs two queries to read and one commit, and leaves out Django's middleware and routing.
The lane only ever says yes. It passes on, with nothing changed, whatever it would not simply
accept: so each refusal, repeat, undo and win is the work of the ordinary route alone.
"""

import json
import logging
import re
import zlib
from collections.abc import Sequence
from functools import cache
from http import HTTPStatus
from typing import NamedTuple
from uuid import UUID
from wsgiref.types import WSGIEnvironment

from django import db
from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, JsonResponse
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.security import SecurityMiddleware
from ninja.errors import HttpError

from solitarium.web.accounts import auth
from solitarium.web.hosting import headers, limits, logs, screening
from solitarium.web.play import rows, store
from solitarium.web.play.replies import GameReply

#: The paths that may be offered to the lane.
PATH = re.compile(r"/api/v1/games/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/actions")


class Offer(NamedTuple):
    environ: WSGIEnvironment
    body: bytes
    arrived: float  #: by ``time.perf_counter``


class Reply(NamedTuple):
    headers: list[tuple[str, str]]
    content: bytes


class _Move(NamedTuple):
    request: HttpRequest
    digest: str
    game_id: UUID
    action: str
    turn: int


def answer(offers: Sequence[Offer]) -> list[Reply | None]:
    """A reply for each move that is now stored, and nothing for each request that is passed on."""
    replies: list[Reply | None] = [None] * len(offers)
    try:
        moves = {index: move for index, offer in enumerate(offers) if (move := _admit(offer))}
        for index, game in _play(moves).items():
            replies[index] = _reply(moves[index].request, game)
            logs.log_request(moves[index].request, HTTPStatus.OK, offers[index].arrived)
    except db.Error:
        # If the commit did go through, the ordinary route takes each move for a repeat.
        db.connection.close()
    except Exception:  # one request must not fail the others
        logging.getLogger(__name__).exception("A batch of moves was passed on")
    return replies


def _admit(offer: Offer) -> _Move | None:
    """The move, if the middleware would let the request through and its body is plain."""
    request = WSGIRequest(offer.environ)
    path = PATH.fullmatch(request.path_info)
    if (
        path is None
        or request.method != "POST"
        or request.content_type != "application/json"
        or offer.environ.get("QUERY_STRING")
        or (settings.SECURE_SSL_REDIRECT and not request.is_secure())
        or not screening.is_our_host(request)
        or limits.seconds_to_wait(request)
    ):
        return None
    try:
        token, body = auth.trusted_token(request), json.loads(offer.body)
    except (HttpError, ValueError, RecursionError):
        return None
    match body:
        case {"action": str(action), "turn": turn, **rest} if token and not rest:
            if type(turn) is int:
                return _Move(request, auth.digest_of(token), UUID(path[1]), action, turn)
    return None


def _play(moves: dict[int, _Move]) -> dict[int, GameReply]:
    if not moves:
        return {}
    players = auth.recent_players([move.digest for move in moves.values()])
    games = rows.read_games([move.game_id for move in moves.values()])
    judged: dict[int, store.Change] = {}
    for index, move in moves.items():
        stored = games.get(move.game_id)
        if stored is None or stored.player_id != players.get(move.digest):
            continue
        if change := store.plain_move(stored, move.action, move.turn):
            judged[index] = change
            del games[move.game_id]  # a second move of the same game is a repeat or a race
    made = store.commit_together(judged.values())
    return {
        index: GameReply.of(change.stored, change.position)
        for index, change in judged.items()
        if change in made
    }


def _reply(request: HttpRequest, game: GameReply) -> Reply:
    content, more = game.model_dump_json().encode(), []
    if len(content) >= headers.ONE_PACKET and headers.accepts_gzip(request):
        content = zlib.compress(content, level=1, wbits=16 + zlib.MAX_WBITS)
        more = [("Content-Encoding", "gzip"), ("Vary", "Accept-Encoding")]
    more.append(("Content-Length", str(len(content))))
    return Reply(_policies(request.is_secure()) + more, content)


@cache
def _policies(secure: bool) -> list[tuple[str, str]]:
    """The headers that the middleware gives every reply."""
    request = HttpRequest()
    request.is_secure = lambda: secure  # type: ignore[method-assign]
    blank = JsonResponse({}, content_type="application/json; charset=utf-8")
    policies = headers.add_policies(lambda _: blank)
    policies(request)
    for middleware in (XFrameOptionsMiddleware, SecurityMiddleware):
        middleware(policies).process_response(request, blank)
    return list(blank.items())
