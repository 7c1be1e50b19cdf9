"""Routes that judge the moves of a game: the solver's review, and the coach's."""

from typing import Any

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from solitarium.core.words import phrase
from solitarium.solvers.reviews import LOOK_BACK_SECONDS, check_length, coach_fields, tables_along
from solitarium.web.advice import executor, worker
from solitarium.web.advice.questions import game_asked_about, look_back
from solitarium.web.http.api import PROBLEMS, say
from solitarium.web.http.refusals import NotFoundError
from solitarium.web.play import store
from solitarium.web.play.log import Log

router = Router(tags=["advice"])


class SolverReview(BaseModel):
    """Steps count from 0, the deal. Of any step between the two, the solver is not sure."""

    last_winnable: int | None = Field(description="The last step known to be winnable.")
    moves: list[str] = Field(description="A line that wins from there.")
    tables: list[dict[str, Any]] = Field(description="After each of those, if the game is over.")
    first_impossible: int | None = Field(description="The first step proved to be lost.")


class Mistake(BaseModel):
    step: int = Field(description="The step at which the player chose.")
    cost: float
    moves: list[str] = Field(description="What the coach would have played.")
    reason: str


class CoachReview(BaseModel):
    """Each move changes the estimate by its luck plus its choice."""

    estimates: list[float] = Field(description="Of the coach winning from each step, 0 to 1.")
    calibrated: bool = Field(description="Whether the estimates may be called chances.")
    luck: list[float]
    choice: list[float]
    mistakes: list[Mistake]


@router.post("/games/{game_id}/review", response={200: SolverReview, **PROBLEMS})
def review_with_every_card(request: HttpRequest, game_id: str) -> SolverReview:
    """Where the game could last be won, by a solver that sees the hidden cards."""
    stored = game_asked_about(request, game_id)
    stored.check_unsealed()
    log, rules = Log(stored), stored.rules
    line = log.line()
    found = look_back(log, line, LOOK_BACK_SECONDS)
    tables = []
    if store.mark_assisted(stored).is_over and found.last_winnable is not None:
        tables = tables_along(rules, log.recall(line[found.last_winnable]).position, found.moves)
    return SolverReview(
        last_winnable=found.last_winnable,
        moves=list(found.moves),
        tables=tables,
        first_impossible=found.first_impossible,
    )


@router.post("/games/{game_id}/coach-review", response={200: CoachReview, **PROBLEMS})
def review_as_it_was_seen(request: HttpRequest, game_id: str) -> CoachReview:
    """Luck and choice, move by move, judged by what could be seen at the time."""
    stored = game_asked_about(request, game_id)
    stored.check_unsealed()
    check_length(stored.rules, max(stored.moves, stored.depth))
    log = Log(stored)
    (_, *moves), packed, _ = map(list, zip(*log.rows(log.line()), strict=True))
    found = executor.run(stored.game, worker.review, stored.game, stored.deal, packed, moves)
    if found is None:
        raise NotFoundError("no_estimates", phrase("This game's coach estimates no chances."))
    store.mark_assisted(stored)
    return CoachReview(**coach_fields(found, say))
