"""Routes that help with a game. Each marks a running game assisted before it answers."""

from copy import copy
from typing import Self

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from solitarium.core.words import phrase
from solitarium.solvers.advice import Hint, Outcome, Solution, Stage, noted, rest_of
from solitarium.web.advice import executor
from solitarium.web.advice.questions import game_asked_about, look_back
from solitarium.web.http.api import PROBLEMS, say
from solitarium.web.play import store
from solitarium.web.play.help import Help
from solitarium.web.play.log import Log
from solitarium.web.play.models import StoredGame

router = Router(tags=["advice"])

# Together these stay under the two seconds that "Can I still win?" may take.
_OUTLOOK_SECONDS = 1.1
_LOOK_BACK_SECONDS = 0.6


class StageReply(BaseModel):
    moves: list[str]
    reason: str
    columns: list[int] = Field(description="Where to look, in Spider.")

    @classmethod
    def of(cls, stage: Stage[object]) -> Self:
        moves = list(map(str, stage.moves))
        return cls(moves=moves, reason=say(stage.reason), columns=list(stage.columns))


class HintReply(BaseModel):
    moves: list[str]
    reason: str
    stages: list[StageReply]
    turn: int


class OutlookReply(BaseModel):
    outcome: Outcome
    turn: int
    undo: int | None = Field(
        description="If impossible: how many steps back the last position known to be winnable is."
    )


class SolutionReply(BaseModel):
    outcome: Outcome
    moves: list[str]
    turn: int


@router.post("/games/{game_id}/hint", response={200: HintReply, **PROBLEMS})
def hint(request: HttpRequest, game_id: str, coach: bool = False) -> HintReply:
    """The next few moves and why, from what the player can see.

    `coach` says that the coach is being watched, for which a room must allow the coach too.
    """
    stored = game_asked_about(request, game_id, Help.HINTS)
    stored.check_allows(Help.HINTS)
    if coach:
        stored.check_allows(Help.COACH)
    turn = stored.turn
    advice: Hint[object] = Hint((), phrase("This game is over."))
    if not stored.is_over:
        rules, position = stored.rules, stored.read_position()
        begun = rest_of(rules, stored.last_hint, position)
        advice = executor.ask(stored.game, "hint", rules.view(position), begun)
        store.mark_assisted(stored, last_hint=noted(rules, position, advice))
    stages = list(map(StageReply.of, advice.stages))
    moves = list(map(str, advice.moves))
    return HintReply(moves=moves, reason=say(advice.reason), stages=stages, turn=turn)


@router.post("/games/{game_id}/outlook", response={200: OutlookReply, **PROBLEMS})
def outlook(request: HttpRequest, game_id: str) -> OutlookReply:
    """Can I still win? The solver sees every card."""
    stored = game_asked_about(request, game_id)
    stored.check_allows(Help.COACH)
    asked = copy(stored)  # marking the game may bring in moves made meanwhile
    reply = OutlookReply(outcome=_solve(stored).outcome, turn=asked.turn, undo=None)
    if reply.outcome is Outcome.IMPOSSIBLE and asked.depth:
        log = Log(asked)
        winnable = look_back(log, log.line()[:-1], _LOOK_BACK_SECONDS).last_winnable
        reply.undo = None if winnable is None else asked.depth - winnable
    return reply


@router.post("/games/{game_id}/solution", response={200: SolutionReply, **PROBLEMS})
def solution(request: HttpRequest, game_id: str) -> SolutionReply:
    """A line that wins from here, found by seeing every card. Not for today's daily deal."""
    stored = game_asked_about(request, game_id)
    stored.check_unsealed()
    turn = stored.turn
    found = _solve(stored)
    return SolutionReply(outcome=found.outcome, moves=list(map(str, found.moves)), turn=turn)


def _solve(stored: StoredGame) -> Solution[object]:
    position = stored.read_position()
    found: Solution[object] = executor.ask(stored.game, "outlook", position, _OUTLOOK_SECONDS)
    store.mark_assisted(stored)
    return found
