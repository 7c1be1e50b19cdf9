"""Routes that bring back a player's costliest choices, and judge a second try at one."""

from datetime import datetime
from typing import Any, Self
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from solitarium.core.words import phrase
from solitarium.games.spider.moves import read_move
from solitarium.solvers.spider.puzzles import practice
from solitarium.solvers.spider.puzzles.collection import view_of
from solitarium.web.accounts.auth import player_of
from solitarium.web.accounts.models import Player
from solitarium.web.advice import executor
from solitarium.web.advice.questions import wait_as_preferred
from solitarium.web.http.api import PROBLEMS, say
from solitarium.web.http.refusals import NotFoundError
from solitarium.web.play.models import Kind
from solitarium.web.puzzles.api import Line
from solitarium.web.puzzles.models import Mistake
from solitarium.web.puzzles.reviews import GAME, Backlog, unreviewed

_LISTED = 20

router = Router(tags=["puzzles"])


class MistakeReply(BaseModel):
    id: int
    game: UUID
    ended: datetime
    level: int
    step: int
    table: dict[str, Any]
    played: str
    cost: float = Field(description="In the coach's estimate, which runs from 0 to 1.")
    moves: list[str] = Field(description="What the coach would have played.")
    tries: int

    @classmethod
    def of(cls, mistake: Mistake) -> Self:
        game = {"game": mistake.game_id, "ended": mistake.game.ended, "level": mistake.game.level}
        return cls.model_validate({**vars(mistake), **game, "moves": mistake.better})


class Mistakes(Backlog):
    left: int = Field(description="How many you have yet to mend.")
    mistakes: list[MistakeReply] = Field(description="The least tried first, then the costliest.")


class SecondTry(BaseModel):
    solved: bool
    reason: str = Field(description="For the coach's moves.")


@router.get("/me/mistakes", response={200: Mistakes, **PROBLEMS})
def get_mistakes(request: HttpRequest) -> Mistakes:
    """Up to 20 costly choices from your finished games of Spider."""
    player = player_of(request)
    left = _mistakes_of(player).filter(mended=False)
    listed = list(map(MistakeReply.of, left.order_by("tries", "-cost", "pk")[:_LISTED]))
    return Mistakes(mistakes=listed, left=left.count(), waiting=len(unreviewed(player)))


@router.post("/me/mistakes/{mistake_id}/second-try", response={200: SecondTry, **PROBLEMS})
def try_again(request: HttpRequest, mistake_id: int, body: Line) -> SecondTry:
    """Have the coach judge your moves up to the next turned card or deal."""
    found = _mistakes_of(player_of(request)).filter(pk=mistake_id)
    if not (mistake := found.first()):
        raise NotFoundError("unknown_mistake", phrase("You have no such mistake to practise."))
    view, better = view_of(mistake.game.level, mistake.table), tuple(map(read_move, mistake.better))
    lesson = practice.Lesson(mistake.step, view, mistake.played, mistake.cost, better)
    wait_as_preferred(request, GAME)
    solved, reason = executor.run(GAME, practice.judge, lesson, practice.ending(view, body.moves))
    mended = {"mended": True} if solved and not body.helped else {}
    Mistake.objects.filter(pk=mistake.pk).update(tries=F("tries") + 1, **mended)
    return SecondTry(solved=solved, reason=say(reason))


def _mistakes_of(player: Player) -> QuerySet[Mistake]:
    """No closed game was reviewed. Those of a deal that is being played again wait for its end.

    A secret deal is never compared, as that would confirm a guess at its cards.
    """
    is_public = Q(kind=Kind.CHOSEN) | ~Q(number="")
    running = player.games.filter(is_public, ended=None).values("deal")
    own = Mistake.objects.filter(game__player=player).select_related("game")
    return own.exclude(game__deal__in=running)
