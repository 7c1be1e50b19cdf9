"""Routes for starting and playing games."""

from dataclasses import replace
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel, Field

from solitarium.core.errors import SolitariumError, UnreadableError
from solitarium.core.words import phrase, quoted
from solitarium.web.accounts.auth import player_of
from solitarium.web.http.api import PROBLEMS, Body, json_reply, say
from solitarium.web.play import recent, store
from solitarium.web.play.lines import Start, StepReply, page_of
from solitarium.web.play.log import Log
from solitarium.web.play.replies import GameReply
from solitarium.web.play.rules import games

MAX_ACTIONS = 200

Seconds = Annotated[float, Field(ge=0, allow_inf_nan=False)]

router = Router(tags=["games"])

_A_GAME = {200: GameReply, **PROBLEMS}


class Level(BaseModel):
    game: str
    level: int
    title: str
    default: bool


class Pause(Body):
    paused: bool = True
    seconds: Seconds | None = Field(None, description="Your own clock.")


class NewActions(Body):
    """One `action`, or several `actions`."""

    turn: int = Field(description="The turn that the first is for.")
    action: str | None = None
    actions: list[str] | None = None
    seconds: list[Seconds] = Field([], description="Your own clock at each. No board goes by it.")
    ago: Seconds = Field(0, description="With `seconds`: how long ago the last was taken.")
    pause: Pause | None = Field(None, description="A pause or a resumption that follows them.")
    legal: bool = Field(True, description="Whether the reply lists the legal moves.")

    def listed(self) -> list[str]:
        if self.action is None and not self.actions:
            reason = phrase("The request has no {field}.", field=quoted("action"))
            raise UnreadableError("missing_field", reason)
        actions = self.actions or [self.action or ""]
        if self.action is not None and self.actions is not None:
            reason = phrase("Give action or actions, not both.")
        elif len(actions) > MAX_ACTIONS:
            reason = phrase("A request takes at most {limit} actions.", limit=MAX_ACTIONS)
        elif len(self.seconds) not in (0, len(actions)):
            reason = phrase("Give seconds for each action, or for none.")
        else:
            return actions
        raise UnreadableError("bad_field", reason)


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
def take_action(request: HttpRequest, game_id: str, body: NewActions) -> HttpResponse:
    """Move, undo, redo, restart or resign. Sending actions again for their turn is safe."""
    player = player_of(request)
    stored = recent.take(player.pk, game_id, body.turn) or store.find(player, game_id)
    actions = body.listed()
    try:
        store.act(stored, actions, body.turn, body.seconds, body.ago)
    except SolitariumError as error:
        if body.actions:  # those before the refused one stand, so say how far the game got
            error.reason = replace(error.reason, facts={**error.reason.facts, "turn": stored.turn})
        raise
    if body.pause:
        store.set_paused(stored, body.pause.paused, body.pause.seconds)
    reply = json_reply(GameReply.of(stored, legal=body.legal))
    recent.keep(stored)
    return reply


@router.post("/games/{game_id}/pause", response=_A_GAME)
def pause_game(request: HttpRequest, game_id: str, body: Pause) -> GameReply:
    """Stop the clock, or let it run again, as any action does. It takes no turn."""
    stored = store.find(player_of(request), game_id)
    return GameReply.of(store.set_paused(stored, body.paused, body.seconds))


@router.get("/games/{game_id}/line", response={200: list[StepReply], **PROBLEMS})
def get_line(request: HttpRequest, game_id: str, start: Start = None) -> HttpResponse:
    """Each step that undo and redo can reach, from the deal on. The game is at index `undos`."""
    stored = store.find(player_of(request), game_id)
    stored.check_opened()
    if stored.is_over:
        stored.check_unsealed()
    log = Log(stored)
    return page_of(log, log.line(with_undone=True), start).reply(request)
