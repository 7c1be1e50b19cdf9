"""Routes for looking back on a game."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from ninja import Router, Status
from pydantic import BaseModel, Field

from solitarium.core.words import phrase
from solitarium.web.accounts.auth import player_of
from solitarium.web.http.api import PROBLEMS, Body, say
from solitarium.web.http.refusals import NotFoundError
from solitarium.web.play import store
from solitarium.web.play.lines import Start, StepReply, check_step, page_of
from solitarium.web.play.log import Log
from solitarium.web.play.models import Kind, StoredGame
from solitarium.web.play.replies import GameReply
from solitarium.web.play.titles import level_title
from solitarium.web.replays.models import Share

router = Router(tags=["replays"])


class Replay(BaseModel):
    """A finished game, from the deal to its last position. Moves that were undone are left out."""

    player: str | None
    game: str
    level: int
    title: str
    level_title: str
    kind: Kind
    number: str | None
    status: str
    assisted: bool
    seconds: float
    shared: bool
    next: int | None = Field(description="The `start` of the next page, if there is one.")
    steps: list[StepReply]


class Link(BaseModel):
    key: str
    path: str


class Fork(Body):
    step: int


@router.get("/games/{game_id}/replay", response={200: Replay, **PROBLEMS})
def get_replay(request: HttpRequest, game_id: str, start: Start = None) -> HttpResponse:
    """One of your finished games, step by step."""
    return _replay(request, store.find(player_of(request), game_id), start)


@router.post("/games/{game_id}/share", response={200: Link, **PROBLEMS})
def share(request: HttpRequest, game_id: str) -> Link:
    """A link by which anyone can watch a finished game."""
    stored = store.find(player_of(request), game_id)
    _check_open_to_view(stored)
    key = Share.objects.get_or_create(game=stored)[0].key
    return Link(key=key, path=reverse("shared", args=[key]))


@router.delete("/games/{game_id}/share", response={200: dict[str, str], **PROBLEMS})
def stop_sharing(request: HttpRequest, game_id: str) -> dict[str, str]:
    """Withdraw the link."""
    Share.objects.filter(game=store.find(player_of(request), game_id)).delete()
    return {}


@router.get("/replays/{key}", auth=None, response={200: Replay, **PROBLEMS})
def get_shared_replay(request: HttpRequest, key: str, start: Start = None) -> HttpResponse:
    """A game that its player has shared."""
    stored = StoredGame.objects.filter(share__key=key, player__is_active=True).first()
    if stored is None:
        raise NotFoundError("unknown_replay", phrase("This link leads to no replay."))
    return _replay(request, stored, start)


@router.post("/games/{game_id}/forks", response={201: GameReply, **PROBLEMS})
def play_on(request: HttpRequest, game_id: str, body: Fork) -> Status[GameReply]:
    """Play on from a step of a finished game, in an assisted game that no statistic counts."""
    stored = store.find(player_of(request), game_id)
    _check_open_to_view(stored)
    check_step(body.step, stored.depth)
    log = Log(stored)
    step = log.recall(log.line()[body.step])
    fork = StoredGame(
        player=player_of(request),
        game=stored.game,
        level=stored.level,
        kind=Kind.CHOSEN,
        deal=stored.rules.pack(step.position),
        assisted=True,
        study=True,
    )
    return Status(201, GameReply.of(store.start(fork)))


def _replay(request: HttpRequest, stored: StoredGame, start: int | None) -> HttpResponse:
    _check_open_to_view(stored)
    log = Log(stored)
    page = page_of(log, log.line(), start)
    replay = Replay(
        player=stored.player.name,
        game=stored.game,
        level=stored.level,
        title=say(stored.rules.title),
        level_title=say(level_title(stored.game, stored.level)),
        kind=Kind(stored.kind),
        number=stored.number or None,
        status=stored.status,
        assisted=stored.assisted,
        seconds=stored.milliseconds / 1000,
        shared=Share.objects.filter(game=stored).exists(),
        next=page.next,
        steps=[],
    )
    head = replay.model_dump_json(exclude={"steps"}).removesuffix("}").encode()
    return page.reply(request, b'%s,"steps":%s}' % (head, page.items))


def _check_open_to_view(stored: StoredGame) -> None:
    stored.check_over()
    stored.check_unsealed()
