"""Routes that judge the moves of a game: the solver's review, and the coach's."""

from typing import Any

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from solitarium.core.words import phrase
from solitarium.solvers.advice import Review
from solitarium.web.accounts.auth import player_of
from solitarium.web.advice import executor
from solitarium.web.http.api import PROBLEMS, say
from solitarium.web.http.refusals import NotFoundError
from solitarium.web.play import store
from solitarium.web.play.models import StoredGame

router = Router(tags=["advice"])

_LOOK_BACK_SECONDS = 4.0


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
    stored, positions, _ = _line_to_review(request, game_id)
    found = executor.look_back(stored.game, positions, _LOOK_BACK_SECONDS)
    store.mark_assisted(stored)
    tables = []
    if stored.is_over and found.last_winnable is not None:
        position = positions[found.last_winnable]
        for move in found.moves:
            position = stored.rules.play(position, move).position
            tables.append(stored.rules.view(position).to_dict())
    return SolverReview(
        last_winnable=found.last_winnable,
        moves=list(found.moves),
        tables=tables,
        first_impossible=found.first_impossible,
    )


@router.post("/games/{game_id}/coach-review", response={200: CoachReview, **PROBLEMS})
def review_as_it_was_seen(request: HttpRequest, game_id: str) -> CoachReview:
    """Luck and choice, move by move, judged by what could be seen at the time."""
    stored, positions, moves = _line_to_review(request, game_id)
    found: Review[object] | None = executor.ask(stored.game, "review", positions, moves)
    if found is None:
        raise NotFoundError("no_estimates", phrase("This game's coach estimates no chances."))
    store.mark_assisted(stored)
    return CoachReview(
        estimates=list(found.estimates),
        calibrated=found.calibrated,
        luck=list(found.luck),
        choice=list(found.choice),
        mistakes=[
            Mistake(
                step=mistake.index,
                cost=mistake.cost,
                moves=list(map(str, mistake.better.moves)),
                reason=say(mistake.better.reason),
            )
            for mistake in found.mistakes
        ],
    )


def _line_to_review(request: HttpRequest, game_id: str) -> tuple[StoredGame, list[Any], list[str]]:
    stored = store.find(player_of(request), game_id)
    stored.check_unsealed()
    line = stored.line()
    return stored, [step.position for _, step in line], [move for move, _ in line[1:]]
