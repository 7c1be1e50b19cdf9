"""Routes about any position of Spider. Each answers from the position given, and from no game."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest
from django.utils.translation import get_language
from ninja import Router
from pydantic import BaseModel, Field

from solitarium.core.text import tidy
from solitarium.core.words import phrase
from solitarium.games.spider.arrangements import sample
from solitarium.games.spider.game import Spider
from solitarium.games.spider.moves import read_move, split_moves
from solitarium.games.spider.positions import read_position, write_position
from solitarium.games.spider.rules import Table
from solitarium.games.spider.typed import read_positions, read_text
from solitarium.solvers.advice import Outcome
from solitarium.solvers.spider.coach import CALIBRATED
from solitarium.solvers.spider.coach.comparing import best_plans
from solitarium.solvers.spider.coach.verdicts import Grade, verdict
from solitarium.solvers.spider.unknown_cards import Tally
from solitarium.web.accounts.auth import player_of
from solitarium.web.advice import executor, worker
from solitarium.web.advice.api import StageReply
from solitarium.web.advice.own_games import games_showing
from solitarium.web.advice.questions import wait_as_preferred
from solitarium.web.http.api import PROBLEMS, Body, say
from solitarium.web.http.refusals import ConflictError
from solitarium.web.play import store
from solitarium.web.play.help import Help

router = Router(tags=["study"])

SOLVER_SECONDS = 3.0
_LONGEST_MOVE = 2000  # characters, which is room for any super-move

_Answer = TypeVar("_Answer")


class Entered(Body):
    position: str | dict[str, Any] = Field(description="As text or JSON. `??` is an unknown card.")

    def table(self) -> Table:
        if isinstance(self.position, str):
            return read_text(self.position, get_language())
        return read_position(self.position)


class Question(Entered):
    ask_first: bool = Field(False, description="Answer 409 rather than mark a game assisted.")


class MoveQuestion(Question):
    move: str = Field(max_length=_LONGEST_MOVE)


class Answer(BaseModel):
    assisted: list[str] = Field(description="Your running games that this question has marked.")


class Plan(BaseModel):
    moves: list[str]
    reason: str
    chance: float
    stages: list[StageReply]


class Plans(Answer):
    chance: float = Field(description="Of the coach winning from here, 0 to 1.")
    calibrated: bool = Field(description="Whether that may be called a chance, at this level.")
    reason: str = Field(description="For the first plan, or why there is none.")
    plans: list[Plan] = Field(description="Three at most, best first.")


class VerdictReply(Answer):
    grade: Grade
    cost: float = Field(description="The fall in the coach's chance, apart from luck.")
    chance: float = Field(description="What is left of it, before any new card is seen.")
    reason: str


class Arrangements(Answer):
    outcome: Outcome
    arrangements: int = Field(description="How many were tried.")
    won: int
    impossible: int
    complete: bool = Field(description="Whether those are all that there are.")
    moves: list[str] = Field(description="A line that wins, if every card is known.")


@router.post("/study/positions", auth=None, response={200: dict[str, Any], **PROBLEMS})
def read_entered(request: HttpRequest, body: Entered) -> dict[str, Any]:
    """A typed position as JSON, with its finished sets and any `moves` after it, unjudged."""
    table = body.table()
    record = body.position
    if isinstance(record, str):
        record = dict(next(read_positions([tidy(record)], get_language())).read())
    listed = record.get("moves") or []
    moves = list(map(str, listed)) if isinstance(listed, list) else split_moves(str(listed))
    return {**write_position(table), "sets": list(table.sets), "moves": moves}


@router.post("/study/plans", response={200: Plans, **PROBLEMS})
def list_plans(request: HttpRequest, body: Question) -> Plans:
    """The coach's chance and its best plans, from the face-up cards."""
    table = body.table()
    advice, marked = _ask(request, body, table, best_plans, table.view)
    plans = [
        Plan(
            moves=list(map(str, plan.moves)),
            reason=say(plan.reason),
            chance=plan.chance or 0,
            stages=list(map(StageReply.of, plan.stages)),
        )
        for plan in (advice, *advice.alternatives)
        if plan.moves
    ]
    return Plans(
        chance=advice.chance or 0,
        calibrated=CALIBRATED[table.suits],
        reason=say(advice.reason),
        plans=plans,
        assisted=marked,
    )


@router.post("/study/verdict", response={200: VerdictReply, **PROBLEMS})
def judge_move(request: HttpRequest, body: MoveQuestion) -> VerdictReply:
    """What a move from the position costs, and why, from the face-up cards."""
    table = body.table()
    # Whether a move is legal does not depend on where the unknown cards lie.
    made = list(map(read_move, Spider().play(sample(table, 0), body.move).move.split(",")))
    judged, marked = _ask(request, body, table, verdict, table.view, made)
    return VerdictReply(
        grade=judged.grade,
        cost=judged.cost,
        chance=judged.chance,
        reason=say(judged.reason),
        assisted=marked,
    )


@router.post("/study/arrangements", response={200: Arrangements, **PROBLEMS})
def count_winnable(request: HttpRequest, body: Question) -> Arrangements:
    """In how many arrangements of the unknown cards the solver can win."""
    table = body.table()
    found, marked = _ask(
        request, body, table, worker.call, Spider.name, "outlook", table, SOLVER_SECONDS
    )
    is_tally = isinstance(found, Tally)
    return Arrangements(
        outcome=found.outcome,
        arrangements=found.arrangements if is_tally else 1,
        won=found.won if is_tally else int(found.outcome is Outcome.WINNABLE),
        impossible=found.impossible if is_tally else int(found.outcome is Outcome.IMPOSSIBLE),
        complete=found.is_complete if is_tally else True,
        moves=[] if is_tally else list(map(str, found.moves)),
        assisted=marked,
    )


def _ask(
    request: HttpRequest,
    question: Question,
    table: Table,
    function: Callable[..., _Answer],
    *arguments: object,
) -> tuple[_Answer, list[str]]:
    """The function's answer, and the games that are marked assisted for it."""
    own = games_showing(player_of(request), table.view)
    for stored in own:
        stored.check_allows(Help.ANALYSIS)
    clean = [stored for stored in own if not stored.assisted]
    if clean and question.ask_first:
        reason = phrase(
            "These are the cards of a game that you are playing. Help marks it assisted."
        )
        raise ConflictError("running_game", reason)
    wait_as_preferred(request, Spider.name)
    answer = executor.run(Spider.name, function, *arguments)
    return answer, [str(stored.id) for stored in clean if store.mark_assisted(stored).assisted]
