"""Routes for starting and playing games."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from solitarium.web.accounts.auth import player_of
from solitarium.web.http.api import PROBLEMS, Body, say
from solitarium.web.play import store
from solitarium.web.play.replies import GameReply, StepReply
from solitarium.web.play.rules import games

router = Router(tags=["games"])

_A_GAME = {200: GameReply, **PROBLEMS}


class Level(BaseModel):
    game: str
    level: int
    title: str
    default: bool


class NewAction(Body):
    action: str
    turn: int


class Pause(Body):
    paused: bool = True


@router.get("/levels", auth=None, response={200: list[Level], **PROBLEMS})
def list_levels(request: HttpRequest) -> list[Level]:
    """Each level of each game on this site."""
    return [
        Level(game=rules.name, level=level, title=say(title), default=level == rules.default_level)
        for rules in games()
        for level, title in rules.levels.items()
    ]


@router.get("/games/{game_id}", response=_A_GAME)
def get_game(request: HttpRequest, game_id: str) -> GameReply:
    """One of your games."""
    return GameReply.of(store.find(player_of(request), game_id))


@router.post("/games/{game_id}/actions", response=_A_GAME)
def take_action(request: HttpRequest, game_id: str, body: NewAction) -> GameReply:
    """Move, undo, redo, restart or resign. Sending an action again for its turn is safe."""
    stored = store.find(player_of(request), game_id)
    return GameReply.of(store.act(stored, body.action, body.turn))


@router.post("/games/{game_id}/pause", response=_A_GAME)
def pause_game(request: HttpRequest, game_id: str, body: Pause) -> GameReply:
    """Stop the clock, or let it run again, as any action does. It takes no turn."""
    return GameReply.of(store.set_paused(store.find(player_of(request), game_id), body.paused))


@router.get("/games/{game_id}/line", response={200: list[StepReply], **PROBLEMS})
def get_line(request: HttpRequest, game_id: str) -> list[StepReply]:
    """Each step that undo and redo can reach, from the deal on. The game is at index `undos`."""
    stored = store.find(player_of(request), game_id)
    if stored.is_over:
        stored.check_unsealed()
    return [StepReply.of(stored.rules, *link) for link in stored.line(with_undone=True)]
