"""Routes for puzzles, and a player's results at them."""

from typing import Annotated, Any

from django.db import transaction
from django.http import HttpRequest
from ninja import Router
from pydantic import AwareDatetime, BaseModel, Field

from solitarium.core.words import phrase
from solitarium.games.spider.moves import read_move
from solitarium.games.spider.rules import cards_in_sight
from solitarium.solvers.spider.puzzles.aims import Aim, solves
from solitarium.solvers.spider.puzzles.collection import Puzzle, shipped
from solitarium.web.accounts.auth import player_of
from solitarium.web.accounts.models import Player
from solitarium.web.http.api import PROBLEMS, Body
from solitarium.web.http.refusals import NotFoundError
from solitarium.web.play.offline import check_player
from solitarium.web.puzzles.rating import rating_after

MOST_MOVES = 500

router = Router(tags=["puzzles"])


class PuzzleSummary(BaseModel):
    id: str
    level: int
    aim: Aim
    rating: int


class PuzzleReply(PuzzleSummary):
    table: dict[str, Any]
    moves: list[str] = Field(description="A shortest answer.")


class Line(Body):
    moves: list[str] = Field(max_length=MOST_MOVES, description="Single moves. None, to give up.")
    helped: bool = Field(False, description="In a puzzle, by undo or a hint; else by the answer.")


class Try(Line):
    joined: Annotated[AwareDatetime, Field(strict=False)] | None = Field(
        None, description="That of its player, from `GET /me`. Anyone else is refused."
    )


class PuzzleProgress(BaseModel):
    rating: int
    solved: int
    tried: list[str] = Field(description="The id of each puzzle, in the order of the results.")


class PuzzleVerdict(BaseModel):
    solved: bool = Field(description="Whether this line meets the aim.")
    rated: bool = Field(description="Whether it was your first result at this puzzle.")
    progress: PuzzleProgress


@router.get("/puzzles", response={200: list[PuzzleSummary], **PROBLEMS}, auth=None)
def list_puzzles(request: HttpRequest) -> list[PuzzleSummary]:
    """Every Spider puzzle."""
    return [_summary(name, puzzle) for name, puzzle in shipped().items()]


@router.get("/puzzles/{puzzle_id}", response={200: PuzzleReply, **PROBLEMS}, auth=None)
def get_puzzle(request: HttpRequest, puzzle_id: str) -> PuzzleReply:
    """A puzzle's table and its answer."""
    puzzle = _find(puzzle_id)
    table, moves = cards_in_sight(puzzle.view), list(map(str, puzzle.moves))
    return PuzzleReply(**_summary(puzzle_id, puzzle).model_dump(), table=table, moves=moves)


@router.get("/me/puzzles", response={200: PuzzleProgress, **PROBLEMS})
def get_progress(request: HttpRequest) -> PuzzleProgress:
    """Your puzzle rating, and the puzzles that you have tried."""
    return progress_of(player_of(request))


@router.put("/me/puzzles/{puzzle_id}", response={200: PuzzleVerdict, **PROBLEMS})
def put_result(request: HttpRequest, puzzle_id: str, body: Try) -> PuzzleVerdict:
    """Have a line judged. Only your first at each puzzle is stored, so a retry changes nothing."""
    player, puzzle = player_of(request), _find(puzzle_id)
    check_player(player, body.joined)
    line = list(map(read_move, body.moves))
    solved = solves(puzzle.view, puzzle.aim, line)
    result = {"solved": solved, "helped": body.helped, "moves": " ".join(map(str, line))}
    with transaction.atomic():
        Player.objects.lock(player)
        _, rated = player.puzzle_results.get_or_create(
            puzzle=puzzle_id, defaults={"rating": puzzle.rating, **result}
        )
    return PuzzleVerdict(solved=solved, rated=rated, progress=progress_of(player))


def progress_of(player: Player) -> PuzzleProgress:
    ordered = player.puzzle_results.order_by("at", "pk")
    rows = list(ordered.values_list("puzzle", "rating", "solved", "helped"))
    return PuzzleProgress(
        rating=rating_after(row[1:] for row in rows),
        solved=sum(solved for _, _, solved, _ in rows),
        tried=[name for name, *_ in rows],
    )


def _summary(name: str, puzzle: Puzzle) -> PuzzleSummary:
    return PuzzleSummary(id=name, level=puzzle.view.suits, aim=puzzle.aim, rating=puzzle.rating)


def _find(name: str) -> Puzzle:
    if name not in shipped():
        raise NotFoundError("unknown_puzzle", phrase("There is no such puzzle."))
    return shipped()[name]
