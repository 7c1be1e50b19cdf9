"""What the Spider commands print of a solution, a hint and a review."""

from collections.abc import Iterator
from typing import Any

from solitarium import spider
from solitarium.cli.files import Answer, line_of_play
from solitarium.cli.language import language
from solitarium.cli.output import words
from solitarium.core.confidence import wilson_interval
from solitarium.core.words import Phrase, counted, phrase


def solution_answer(found: spider.Solution[spider.Move]) -> Answer:
    if isinstance(found, spider.Tally):
        counts = {
            "outcome": found.outcome,
            "arrangements": found.arrangements,
            "won": found.won,
            "impossible": found.impossible,
            "complete": found.is_complete,
        }
        return line_of_play(counts, _tally_verdict(found), (), found.seconds)
    verdict = {
        spider.Outcome.WINNABLE: counted(
            "Winnable in {count} move.", "Winnable in {count} moves.", len(found.moves)
        ),
        spider.Outcome.IMPOSSIBLE: phrase("Impossible: every line of play was tried."),
        spider.Outcome.UNKNOWN: phrase("Unknown: no win was found within the budget."),
    }[found.outcome]
    return line_of_play({"outcome": found.outcome}, verdict, found.moves, found.seconds)


def _tally_verdict(found: spider.Tally) -> Phrase:
    if found.outcome is spider.Outcome.WINNABLE:
        return phrase("Winnable, however the unknown cards lie.")
    if found.outcome is spider.Outcome.IMPOSSIBLE:
        return phrase("Impossible, however the unknown cards lie.")
    if not found.arrangements:
        return phrase("Unknown: no win was found within the budget.")
    counts = phrase(
        "Won: {won} of {tried}. Impossible: {impossible}. Not sure: {unsure}.",
        won=found.won,
        tried=found.arrangements,
        impossible=found.impossible,
        unsure=found.arrangements - found.won - found.impossible,
    )
    if found.is_complete:
        return phrase("Every arrangement of the unknown cards was tried. {counts}", counts=counts)
    low, high = wilson_interval(found.won, found.arrangements)
    return phrase(
        "A sample of the unknown cards' arrangements was tried. {counts} "
        "Share won, at 95% confidence: {low}% to {high}%.",
        counts=counts,
        low=round(100 * low),
        high=round(100 * high),
    )


def hint_answer(advice: spider.Hint[spider.Move]) -> Answer:
    data = {
        **_told(advice),
        "chance": advice.chance,
        "stages": [_told(stage) for stage in advice.stages],
        "alternatives": [_told(each) | {"chance": each.chance} for each in advice.alternatives],
    }
    return Answer(data, list(_hint_lines(advice)))


def _told(part: spider.Hint[spider.Move] | spider.Stage[spider.Move]) -> dict[str, Any]:
    return {"moves": list(map(str, part.moves)), "reason": words(part.reason)}


def _hint_lines(advice: spider.Hint[spider.Move]) -> Iterator[Phrase | str]:
    yield advice.reason
    for number, stage in enumerate(advice.stages, 1):
        yield f"  {number}. {words(stage.reason)}  {', '.join(map(str, stage.moves))}"
    if advice.moves:
        percent = round(100 * (advice.chance or 0))
        yield phrase("The coach's chance of winning: {percent}%.", percent=percent)
    for other in advice.alternatives:
        yield phrase(
            "Or, for {percent}%: {moves}. {reason}",
            percent=round(100 * (other.chance or 0)),
            moves=", ".join(map(str, other.moves)),
            reason=other.reason,
        )


def review_answer(review: spider.GameReview) -> Answer:
    return Answer(review.to_dict(language()), [*_coach_lines(review), *_solver_lines(review)])


def _coach_lines(review: spider.GameReview) -> Iterator[Phrase]:
    yield phrase(
        "The coach's estimate went from {first}% to {last}%. Luck: {luck}. Choices: {choice}.",
        first=round(100 * review.estimates[0]),
        last=round(100 * review.estimates[-1]),
        luck=f"{round(100 * sum(review.luck)):+}",
        choice=f"{round(100 * sum(review.choice)):+}",
    )
    for mistake in review.mistakes:
        yield phrase(
            "Move {number} ({move}) cost {cost} points. Better: {moves}. {reason}",
            number=mistake.index + 1,
            move=review.played[mistake.index],
            cost=f"{100 * mistake.cost:.1f}",
            moves=", ".join(map(str, mistake.better.moves)),
            reason=mistake.better.reason,
        )
    if not review.mistakes:
        yield phrase("The coach finds no costly mistake.")


def _solver_lines(review: spider.GameReview) -> Iterator[Phrase | str]:
    winnable, impossible = review.last_winnable, review.first_impossible
    if review.positions[-1].is_won:
        yield phrase("The game is won: there is nothing left to play.")
    elif winnable == len(review.played):
        yield phrase("Seeing every card, the game can still be won.")
    elif winnable is not None:
        yield phrase(
            "Seeing every card, it could be won before move {number}.", number=winnable + 1
        )
    elif impossible is None:
        yield phrase("The solver is not sure whether it could be won.")
    if review.moves:
        yield f"  {', '.join(map(str, review.moves))}"
    if impossible == 0:
        yield phrase("It was impossible from the start.")
    elif impossible:
        yield phrase("It was impossible after move {number}.", number=impossible)
