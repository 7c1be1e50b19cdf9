"""How the coach, seeing only what a player sees, does on a deal that a player has finished."""

import hashlib
from typing import Self

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from solitarium.core.errors import SolitariumError
from solitarium.core.words import phrase
from solitarium.web.advice import executor, worker
from solitarium.web.advice.questions import game_asked_about
from solitarium.web.competition.models import CoachResult
from solitarium.web.http.api import PROBLEMS

router = Router(tags=["advice"])

_SECONDS = 10


class CoachReply(BaseModel):
    """No move is told, so it gives away no card of a daily deal that is still closed."""

    won: bool
    score: int
    moves: int

    @classmethod
    def of(cls, result: CoachResult) -> Self:
        return cls(won=result.won, score=result.score, moves=result.moves)


@router.post("/games/{game_id}/coach-result", response={200: CoachReply, **PROBLEMS})
def get_coach_result(request: HttpRequest, game_id: str) -> CoachReply:
    """How the coach, or Roma's bot, does on the deal of an ended game. It plays each deal once."""
    stored = game_asked_about(request, game_id)
    stored.check_over()
    stored.check_round_over()
    deal = hashlib.sha256(f"{stored.game} {stored.deal}".encode()).hexdigest()
    if known := CoachResult.objects.filter(deal=deal).first():
        reply = CoachReply.of(known)
    elif found := executor.run(stored.game, worker.play_out, stored.game, stored.deal, _SECONDS):
        won, score, moves = found
        reply = CoachReply(won=won, score=score, moves=moves)
    else:
        reason = phrase(
            "The coach could not play this deal in {seconds} seconds.", seconds=_SECONDS
        )
        raise SolitariumError("too_long_to_play", reason)
    CoachResult.objects.get_or_create(game=stored, defaults={"deal": deal, **reply.model_dump()})
    return reply
