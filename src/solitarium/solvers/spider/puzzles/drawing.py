"""Drawing puzzles from the coach's games. Effort is counted in positions, so it is repeatable."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import accumulate, cycle, pairwise

from solitarium.games.spider.cards import KING, SETS
from solitarium.games.spider.dealing import deal
from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import Table, View
from solitarium.solvers.spider import coach
from solitarium.solvers.spider.coach.efforts import Effort
from solitarium.solvers.spider.coach.views import empty_columns
from solitarium.solvers.spider.puzzles.aims import Aim, play, shows_card
from solitarium.solvers.spider.puzzles.answers import TRIES, Answer, shortest_answer
from solitarium.solvers.spider.puzzles.collection import Puzzle

FEWEST_MOVES = 3
#: Less at one suit, where better play leaves the table too tidy for a puzzle.
_EFFORTS = {1: Effort(search=3), 2: Effort(search=15), 4: Effort(search=60)}
_POSITIONS, _POSITIONS_TO_WIN = 12_000, 150_000
_MOST_HASTY_WINS = TRIES * 3 // 4
_BAND = 200  # of ratings


def found_in(suits: int, number: int) -> Iterator[Puzzle]:
    """The puzzles in the coach's game of a numbered deal, at a low effort."""
    start = deal(suits, number)
    tables = accumulate(coach.play(start, _EFFORTS[suits]).moves, Table.play, initial=start)
    views = [table.view for table in tables]
    for aim in Aim:
        positions = _POSITIONS_TO_WIN if aim is Aim.WIN else _POSITIONS
        for step in _steps_to_try(views, aim):
            answer = shortest_answer(views[step], aim, positions)
            if not answer and aim is Aim.WIN:
                break  # the steps before this one are further still from the win
            if answer and _is_puzzling(answer) and not _is_one_gesture(views[step], answer.moves):
                yield Puzzle(views[step], aim, answer.moves, answer.rating, number, step)


def _is_puzzling(answer: Answer) -> bool:
    return len(answer.moves) >= FEWEST_MOVES and answer.hasty_wins <= _MOST_HASTY_WINS


def _is_one_gesture(view: View, line: Sequence[Move]) -> bool:
    """Whether a line only carries one run of mixed suits, which the table does in one drag."""
    pairs = zip(view.columns, reduce(play, line, view).columns, strict=True)
    changed = [(old.cards, new.cards) for old, new in pairs if old != new]
    return len(changed) == 2 and any(
        old[: len(new)] == new
        and all(under.rank == card.rank + 1 for under, card in pairwise(old[len(new) :]))
        for old, new in changed
    )


def _steps_to_try(views: Sequence[View], aim: Aim) -> Sequence[int]:
    """For a win, every other step back from the end. Otherwise where a card has just shown."""
    if aim is Aim.WIN:
        return range(len(views) - 7, 0, -2) if len(views[-1].sets) == SETS else ()
    shown = [at for at in range(1, len(views)) if shows_card(views[at - 1], views[at])]
    return [at for at in shown if _is_worth_asking(views[at], aim)]


def _is_worth_asking(view: View, aim: Aim) -> bool:
    """With more empty columns than these, almost anything can be done."""
    spaces = len(empty_columns(view))
    if aim is Aim.EMPTY:
        return spaces == 0 and not all(column.hidden for column in view.columns)
    if aim is Aim.TURN:
        return spaces == 1 and any(column.hidden for column in view.columns)
    cards = {card for column in view.columns for card in column.cards}
    suits = [card.suit for card in cards]
    return spaces <= 1 and any(suits.count(suit) == KING for suit in suits)


def choose(found: Iterable[Puzzle], counts: dict[Aim, int]) -> list[Puzzle]:
    """Up to so many of each aim, from one level's games, taking from each band of ratings in turn.

    Two puzzles of one game have different aims, and a row is dealt between them.
    """
    bands: dict[Aim, dict[int, list[Puzzle]]] = defaultdict(lambda: defaultdict(list))
    for puzzle in found:
        bands[puzzle.aim][puzzle.rating // _BAND].append(puzzle)
    chosen: list[Puzzle] = []
    taken: set[tuple[int, object]] = set()
    for aim, count in counts.items():
        rarest_first, wanted = sorted(bands[aim].values(), key=len), len(chosen) + count
        for band in cycle(rarest_first):
            if len(chosen) == wanted or not any(rarest_first):
                break
            while band:
                puzzle = band.pop(0)
                marks = {(puzzle.deal, aim), (puzzle.deal, puzzle.view.deals)}
                if not marks & taken:
                    taken |= marks
                    chosen.append(puzzle)
                    break
    return sorted(chosen, key=lambda puzzle: (puzzle.aim, puzzle.rating))
