"""Beams and the proof take turns, until one has an answer or the budget is spent."""

import itertools
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

from solitarium.games.spider.dealing import deal
from solitarium.games.spider.moves import COLUMNS, Move
from solitarium.games.spider.rules import Table
from solitarium.solvers.advice import Outcome, Solution
from solitarium.solvers.spider.beam import ANY_KIN, BYTES_PER_WIDTH, Attempt, Plan
from solitarium.solvers.spider.board import decode, encode
from solitarium.solvers.spider.breeding import Breeder
from solitarium.solvers.spider.budget import Budget
from solitarium.solvers.spider.plans import plans_to_shorten, plans_to_win, tuned_costs
from solitarium.solvers.spider.proof import BYTES_PER_POSITION, Proof

#: How many of its steps, of about two milliseconds, the proof takes for each unit of a beam's
#: width, by the deals left.
_PROOF_STEPS = (1 / 12, 1 / 20, 1 / 200, 1 / 400, 1 / 400, 1 / 400)
#: The proof's first capacity, and how much larger it is each time that it has run out of room.
_FIRST_CAPACITY, _CAPACITY_GROWTH = 1000, 25

#: Python and Numba take over 100 MB themselves. With these shares for the beams' arrays and for the
#: proof's, the whole process stays within the default budget. With two deals to come or more, a
#: proof rarely ends.
_LATE_MEMORY_SHARES, _EARLY_MEMORY_SHARES = (0.12, 0.23), (0.31, 0.04)

#: What :func:`short_win` tries in turn: the aim, the width and the kin of a beam.
_FIXED_ATTEMPTS = (("short", 100, ANY_KIN), ("quick", 100, 1), ("quick", 1000, 2))

_Job = Callable[[], None]


@cache
def warm_up() -> None:
    """Compile the searches, or load them from the cache."""
    warm_up_beam()
    Proof(deal(1, 1), 0).advance()


@cache
def warm_up_beam() -> None:
    """The same for the beam alone, which is all that :func:`short_win` needs."""
    Attempt(encode(deal(1, 1)), Plan(tuned_costs("quick", 0), 1)).advance()


def search(table: Table, budget: Budget, *, shorten: bool = False) -> Solution[Move]:
    """What ``solve`` does, with any budget. On one core it always runs the same searches."""
    warm_up()
    return _Search(table, budget, shorten).run()


def short_win(table: Table) -> tuple[Move, ...]:
    """A short winning line, or none, by a fixed amount of work: every machine finds the same."""
    start = encode(table)
    for aim, width, kin in _FIXED_ATTEMPTS:
        if line := Attempt(start, Plan(tuned_costs(aim, 0), width, kin)).finish().line:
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
        self._deals = len(table.stock) // COLUMNS
        # Each core runs one search at a time, and needs a megabyte of the budget.
        self._cores = min(budget.cores, budget.memory_mb)
        shares = _LATE_MEMORY_SHARES if self._deals < 2 else _EARLY_MEMORY_SHARES
        for_beams, for_proof = (int(budget.memory_mb * 1e6 * share) for share in shares)
        self._widest = for_beams // self._cores // BYTES_PER_WIDTH
        self._most_positions = for_proof // BYTES_PER_POSITION
        self._proof, self._proving = self._proof_steps(), threading.Lock()
        self._breeder = Breeder(self._widest)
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
        self._proof.close()  # or its memory would wait for the garbage collector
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
                job()
        finally:
            self._settled = True  # after Ctrl+C too, the other cores must stop

    def _attempt(self, plan: Plan) -> None:
        attempt = Attempt(self._start, plan)
        while attempt.advance() and not self._is_over:
            pass
        self._keep(attempt.line)
        with self._lock:
            self._breeder.learn(plan, attempt)

    def _keep(self, line: list[int] | None) -> None:
        with self._lock:
            if line is not None and (self._line is None or len(line) < len(self._line)):
                self._line = line
                self._settled |= not self._shorten

    def _prove(self, steps: int) -> None:
        """Go on with the proof, unless another core is at it."""
        if self._proving.acquire(blocking=False):
            try:
                for _ in itertools.islice(self._proof, steps):
                    if self._is_over:
                        break
            finally:
                self._proving.release()

    def _proof_steps(self) -> Generator[None, None, None]:
        """Small proofs are quick to set up, so it starts small and begins again if it is full."""
        capacity = _FIRST_CAPACITY
        while self._line is None:
            proof = Proof(self._table, min(capacity, self._most_positions))
            while proof.advance():
                yield
            self._keep(proof.line)
            if proof.exhausted:
                self._impossible = self._settled = True
            if proof.exhausted or capacity >= self._most_positions:
                return
            del proof
            capacity *= _CAPACITY_GROWTH
            yield

    def _find_shortest(self) -> None:
        """Near the end of a game, the shortest line of all can be found. Then the search ends."""
        with self._proving:
            self._proof.close()
        proof = Proof(self._table, min(20_000, self._most_positions), shortest=True)
        while proof.advance() and not self._is_over:
            pass
        self._keep(proof.line)
        self._settled |= proof.line is not None

    def _jobs_to_win(self) -> Iterator[_Job]:
        """The beams, and between them some steps of the proof."""
        steps = 0.0
        for plan in plans_to_win(self._table.suits, self._deals, self._widest, self._breeder):
            if self._line is not None:
                return
            yield partial(self._attempt, plan)
            due, steps = divmod(steps + plan.width * _PROOF_STEPS[self._deals], 1)
            if due:
                yield partial(self._prove, int(due))

    def _jobs_to_shorten(self) -> Iterator[_Job]:
        yield self._find_shortest
        for plan in plans_to_shorten(self._widest):
            yield partial(self._attempt, plan._replace(limit=len(self._line or ()) - 1))


def _replayed(table: Table, line: list[int]) -> tuple[Move, ...]:
    """The line's moves, once the rules have agreed that they win."""
    moves = tuple(map(decode, line))
    for move in moves:
        table = table.play(move)
    if not table.is_won:
        raise AssertionError("The search returned a line that does not win.")
    return moves
