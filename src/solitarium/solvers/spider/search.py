"""Which searches run, and in what order, until one has an answer or the budget is spent."""

import itertools
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache, partial

from solitarium.games.spider.dealing import deal
from solitarium.games.spider.moves import COLUMNS, Move
from solitarium.games.spider.rules import Table
from solitarium.solvers.advice import Outcome, Solution
from solitarium.solvers.spider.beam import ANY_KIN, BYTES_PER_WIDTH, Attempt, Plan
from solitarium.solvers.spider.board import Array, decode, encode
from solitarium.solvers.spider.budget import Budget
from solitarium.solvers.spider.costs import randomized_weights, shipped_weights, stage_costs
from solitarium.solvers.spider.proof import BYTES_PER_POSITION, Proof

_FIRST_WIDTH = {1: 3, 2: 4, 4: 16}
_GROWTH = 1.5
#: Once a beam this wide has failed, other weights do more good than more width.
_HARD_WIDTH = 500
#: The widths that randomized beams take in turn, and their work as a multiple of a wide beam's.
_RANDOMIZED_WIDTHS, _RANDOMIZED_SHARE = (300, 600, 1200), 4
#: Dearer moves give shorter lines, but fail on harder deals. So their price varies by attempt.
_MOVE_PRICES = (1.0, 0.7, 1.1, 0.9, 1.0, 1.2)
#: Python and Numba take over 100 MB themselves. With this share for the searches' arrays, the whole
#: process stays within the default budget.
_MEMORY_SHARE = 0.35

#: What :func:`short_win` tries in turn: the aim, the width and the kin of a beam.
_FIXED_ATTEMPTS = (("short", 100, ANY_KIN), ("quick", 100, 1), ("quick", 1000, 2))

_Job = Callable[[], Attempt | Proof]


@cache
def warm_up() -> None:
    """Compile the searches, or load them from the cache."""
    warm_up_beam()
    Proof(deal(1, 1), 0).advance()


@cache
def warm_up_beam() -> None:
    """The same for the beam alone, which is all that :func:`short_win` needs."""
    Attempt(encode(deal(1, 1)), Plan(_costs("quick", 0), 1)).advance()


def search(table: Table, budget: Budget, *, shorten: bool = False) -> Solution[Move]:
    """What ``solve`` does, with any budget. On one core it always runs the same searches."""
    warm_up()
    return _Search(table, budget, shorten).run()


def short_win(table: Table) -> tuple[Move, ...]:
    """A short winning line, or none, by a fixed amount of work: every machine finds the same."""
    start = encode(table)
    for aim, width, kin in _FIXED_ATTEMPTS:
        if line := Attempt(start, Plan(_costs(aim, 0), width, kin)).finish().line:
            return _replayed(table, line)
    return ()


class _Search:
    def __init__(self, table: Table, budget: Budget, shorten: bool) -> None:
        self._began = budget.clock()
        self._table, self._start, self._budget, self._shorten = (
            table,
            encode(table),
            budget,
            shorten,
        )
        # Each core runs one search at a time, and needs a megabyte of the budget.
        self._cores = min(budget.cores, budget.memory_mb)
        memory = int(budget.memory_mb * 1e6 * _MEMORY_SHARE / self._cores)
        self._widest, self._most_positions = memory // BYTES_PER_WIDTH, memory // BYTES_PER_POSITION
        self._line: list[int] | None = None
        self._impossible = self._settled = False
        self._lock = threading.Lock()
        self._jobs = itertools.chain(self._jobs_to_win(), self._jobs_to_shorten())

    def run(self) -> Solution[Move]:
        if self._cores == 1:
            self._work()
        else:
            with ThreadPoolExecutor(self._cores - 1) as pool:
                helpers = [pool.submit(self._work) for _ in range(self._cores - 1)]
                self._work()
            for helper in helpers:
                helper.result()
        if self._line is not None:
            return Solution(Outcome.WINNABLE, _replayed(self._table, self._line), self._spent)
        return Solution(
            Outcome.IMPOSSIBLE if self._impossible else Outcome.UNKNOWN, (), self._spent
        )

    @property
    def _spent(self) -> float:
        return self._budget.clock() - self._began

    @property
    def _is_over(self) -> bool:
        cancel = self._budget.cancel
        cancelled = cancel is not None and cancel.is_set()
        return self._settled or cancelled or self._spent >= self._budget.seconds

    def _work(self) -> None:
        try:
            while not self._is_over:
                with self._lock:
                    job = next(self._jobs)
                self._run(job())
        finally:
            self._settled = True  # after Ctrl+C too, the other cores must stop

    def _run(self, search: Attempt | Proof) -> None:
        while search.advance():
            if self._is_over:
                return
        with self._lock:
            if search.line is not None:
                if self._line is None or len(search.line) < len(self._line):
                    self._line = search.line
                # Being breadth first, the exhaustive search finds the shortest line there is.
                self._settled |= not self._shorten or isinstance(search, Proof)
            elif isinstance(search, Proof) and search.exhausted:
                self._impossible = self._settled = True

    def _jobs_to_win(self) -> Iterator[_Job]:
        """Ever wider beams, each with other weights, and between them ever larger proofs."""
        width, capacity = float(_FIRST_WIDTH[self._table.suits]), 0
        deals, randomized = len(self._table.stock) // COLUMNS, self._randomized_plans()
        for number in itertools.count():
            if self._line is not None:
                return
            width = min(width, self._widest)
            plan = Plan(_costs("quick", number), int(width), thorough=number % 4 == 3)
            yield partial(Attempt, self._start, plan)
            width *= _GROWTH
            # With many deals to come, there is rarely an end to the positions.
            wanted = int(width * (1000 if deals <= 1 else 10))
            if number and wanted >= 4 * capacity and capacity < self._most_positions:
                capacity = min(wanted, self._most_positions)
                yield partial(Proof, self._table, capacity)
            if plan.width >= min(_HARD_WIDTH, self._widest):
                yield from self._attempts(randomized, _RANDOMIZED_SHARE * plan.width)

    def _attempts(self, plans: Iterator[Plan], work: int) -> Iterator[_Job]:
        """The next plans, until one has won or their widths add up to that much."""
        while work > 0 and self._line is None:
            plan = next(plans)
            work -= plan.width
            yield partial(Attempt, self._start, plan)

    def _randomized_plans(self) -> Iterator[Plan]:
        for seed, width in enumerate(itertools.cycle(_RANDOMIZED_WIDTHS)):
            costs = stage_costs(randomized_weights(seed), noise=2, seed=seed)
            yield Plan(costs, min(width, self._widest), kin=1 + seed % 4, thorough=seed % 5 < 2)

    def _jobs_to_shorten(self) -> Iterator[_Job]:
        yield partial(Proof, self._table, min(20_000, self._most_positions))
        for number in itertools.count():
            width = min(150 * (number + 1) ** 2, self._widest)
            limit = len(self._line or ()) - 1
            plan = Plan(_costs("short", number), width, kin=ANY_KIN, limit=limit)
            yield partial(Attempt, self._start, plan)


@lru_cache(maxsize=128)
def _costs(aim: str, number: int) -> Array:
    """The costs for the attempt with that number: the first has them as tuned."""
    weights = dict(shipped_weights(aim))
    if aim == "short":
        weights["move"] = [
            price * _MOVE_PRICES[number % len(_MOVE_PRICES)] for price in weights["move"]
        ]
    return stage_costs(weights, noise=min(number, 2), seed=number)


def _replayed(table: Table, line: list[int]) -> tuple[Move, ...]:
    """The line's moves, once the rules have agreed that they win."""
    moves = tuple(map(decode, line))
    for move in moves:
        table = table.play(move)
    if not table.is_won:
        raise AssertionError("The search returned a line that does not win.")
    return moves
