"""Having the coach go through a player's finished games, and the accuracy that it finds.

A review takes seconds, so none is made when a game ends. The pages that need them ask for one game
at a time, and a worker makes one at a time, which leaves a solver free for hints.
"""

import threading
from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from solitarium.games.spider.rules import cards_in_sight
from solitarium.solvers.spider.puzzles.practice import Assessment, assess
from solitarium.web.accounts.auth import player_of
from solitarium.web.accounts.models import Player
from solitarium.web.advice import executor
from solitarium.web.advice.questions import wait_as_preferred
from solitarium.web.http.api import PROBLEMS
from solitarium.web.play.log import Log
from solitarium.web.play.models import Kind, StoredGame
from solitarium.web.puzzles.models import Mistake, Review

GAME = "spider"
LATEST_GAMES = 50  #: how far back games are reviewed
FEWEST_CHOICES = 5  #: in a game that has an accuracy
_POINTS = 100
_RECENT = 10

router = Router(tags=["puzzles"])
_reviewing = threading.Lock()


class Backlog(BaseModel):
    waiting: int = Field(description="How many of your games `POST /me/next-review` has yet to do.")


class AccuracyPoint(BaseModel):
    id: UUID
    ended: datetime
    assisted: bool
    choices: int
    accuracy: float = Field(description="Of this game, as a percentage.")
    recent: float = Field(description="Of this game and the nine before it.")


class Accuracy(Backlog):
    games: list[AccuracyPoint] = Field(description="The last 100 that have one, oldest first.")


@router.post("/me/next-review", response={200: Backlog, **PROBLEMS})
def review_next_game(request: HttpRequest) -> Backlog:
    """Find the accuracy and the mistakes of the latest Spider game that has not been reviewed."""
    player = player_of(request)
    if waiting := unreviewed(player):
        wait_as_preferred(request, GAME)
        _store(waiting[0], _assess(waiting[0]))
    return Backlog(waiting=len(waiting[1:]))


@router.get("/me/accuracy", response={200: Accuracy, **PROBLEMS})
def get_accuracy(request: HttpRequest, level: int, kind: Kind = Kind.SHUFFLED) -> Accuracy:
    """Your accuracy at Spider over time, apart from luck."""
    player = player_of(request)
    found = Review.objects.filter(
        game__player=player, game__level=level, game__kind=kind, choices__gte=FEWEST_CHOICES
    )
    latest = found.select_related("game").order_by("-game__ended")[: _POINTS + _RECENT - 1]
    reviews = list(latest)
    points = [
        AccuracyPoint(
            id=review.game.pk,
            ended=review.game.ended or review.game.updated,
            assisted=review.game.assisted,
            choices=review.choices,
            accuracy=accuracy_of([review]),
            recent=accuracy_of(reviews[at : at + _RECENT]),
        )
        for at, review in enumerate(reviews[:_POINTS])
    ]
    return Accuracy(games=points[::-1], waiting=len(unreviewed(player)))


def accuracy_of(reviews: Sequence[Review]) -> float:
    return round(100 * sum(r.kept for r in reviews) / sum(r.choices for r in reviews), 1)


def unreviewed(player: Player) -> list[StoredGame]:
    """The latest first. A game that is still closed waits until it opens."""
    ended = player.games.filter(game=GAME, started=True, study=False).exclude(ended=None)
    return [
        stored
        for stored in ended.select_related("review").order_by("-ended")[:LATEST_GAMES]
        if not hasattr(stored, "review")
        and 0 < stored.moves <= stored.rules.steps_at_once
        and stored.may_be_shown
    ]


def _assess(stored: StoredGame) -> Assessment:
    with executor.one_at_a_time(_reviewing):
        log = Log(stored)
        (_, *moves), packed, _ = map(list, zip(*log.rows(log.line()), strict=True))
        return executor.run(GAME, assess, packed, moves)


@transaction.atomic
def _store(stored: StoredGame, found: Assessment) -> None:
    totals = {"choices": len(found.kept), "kept": sum(found.kept)}
    if Review.objects.get_or_create(game=stored, defaults=totals)[1]:
        Mistake.objects.bulk_create(
            Mistake(
                game=stored,
                step=lesson.step,
                table=cards_in_sight(lesson.view),
                played=lesson.played,
                cost=lesson.cost,
                better=list(map(str, lesson.better)),
            )
            for lesson in found.mistakes
        )
