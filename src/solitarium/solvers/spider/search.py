"""Which searches run, and in what order, until one has an answer or the budget is spent."""

import itertools
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache, partial

from solitarium.games.spider.dealing import deal
from solitarium.games.spider.moves import COLUMNS, Move
from solitarium.games.spider.rules import Table
from solitarium.solvers.advice import Outcome, Solution
from solitarium.solvers.spider.beam import ANY_KIN, BYTES_PER_WIDTH, Attempt, Plan
from solitarium.solvers.spider.board import Array, decode, encode
from solitarium.solvers.spider.budget import Budget
from solitarium.solvers.spider.costs import STAGES, randomized_weights, shipped_weights, stage_costs
from solitarium.solvers.spider.proof import BYTES_PER_POSITION, Proof

_FIRST_WIDTH = {1: 3, 2: 4, 4: 16}
_GROWTH = 1.5
#: Once a beam this wide has failed, other weights do more good than more width.
_HARD_WIDTH = 500
#: The widths that randomized beams take in turn.
_RANDOMIZED_WIDTHS = (300, 600, 1200)
#: Their work as a multiple of a wide beam's, by the deals left.
_RANDOMIZED_SHARES = (0, 0.3, 0.5, 2, 4, 4)
#: A game under way that narrow beams fail to win is cramped. Its way out is a long shuffle that
#: looks no better until the end. So past this width a family may take this share of a layer, and
#: the last stage waits this many layers for a cheaper position.
_CRAMPED_WIDTH, _CRAMPED_KIN, _CRAMPED_PATIENCE = 100, 1 / 60, 60
#: Dearer moves give shorter lines, but fail on harder deals. So their price varies by attempt.
_MOVE_PRICES = (1.0, 0.7, 1.1, 0.9, 1.0, 1.2)

#: How many of its steps the proof takes for each unit of a beam's width, by the deals left.
_PROOF_STEPS = (1 / 12, 1 / 20, 1 / 200, 1 / 400, 1 / 400, 1 / 400)
#: The proof's first capacity, and how much larger it is each time that it has run out of room.
_FIRST_CAPACITY, _CAPACITY_GROWTH = 1000, 25

#: Python and Numba take over 100 MB themselves. With these shares for the beams' arrays and for the
#: proof's, the whole process stays within the default budget. With two deals to come or more, a
#: proof rarely ends.
_LATE_MEMORY_SHARES, _EARLY_MEMORY_SHARES = (0.16, 0.24), (0.35, 0.05)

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
        self._deals = len(table.stock) // COLUMNS
        # Each core runs one search at a time, and needs a megabyte of the budget.
        self._cores = min(budget.cores, budget.memory_mb)
        shares = _LATE_MEMORY_SHARES if self._deals < 2 else _EARLY_MEMORY_SHARES
        for_beams, for_proof = (int(budget.memory_mb * 1e6 * share) for share in shares)
        self._widest = for_beams // self._cores // BYTES_PER_WIDTH
        self._most_positions = for_proof // BYTES_PER_POSITION
        self._proof, self._proving = self._proof_steps(), threading.Lock()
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
        """Ever wider beams, each with other weights, and between them some steps of the proof."""
        width, steps = float(_FIRST_WIDTH[self._table.suits]), 0.0
        randomized = self._randomized_plans()
        for number in itertools.count():
            width = min(width, self._widest)
            for plan in self._plans(number, int(width), randomized):
                if self._line is not None:
                    return
                yield partial(self._attempt, plan)
                due, steps = divmod(steps + plan.width * _PROOF_STEPS[self._deals], 1)
                if due:
                    yield partial(self._prove, int(due))
            width *= _GROWTH

    def _plans(self, number: int, width: int, randomized: Iterator[Plan]) -> Iterator[Plan]:
        """The beams of one width."""
        cramped = self._deals < STAGES - 1 and width >= min(_CRAMPED_WIDTH, self._widest)
        if self._deals > 1 or not cramped:
            yield Plan(_costs("quick", number), width, thorough=number % 4 == 3)
        if cramped:
            weights = dict(randomized_weights(number) if number % 2 else shipped_weights("quick"))
            weights["patience"] = [*weights["patience"][:-1], _CRAMPED_PATIENCE]
            kin = min(1 + int(width * _CRAMPED_KIN), ANY_KIN)
            yield Plan(stage_costs(weights, noise=2, seed=number), width, kin, thorough=True)
        hard = width >= min(_HARD_WIDTH, self._widest)
        work = hard * width * _RANDOMIZED_SHARES[self._deals]
        while work > 0:
            plan = next(randomized)
            work -= plan.width
            yield plan

    def _randomized_plans(self) -> Iterator[Plan]:
        for seed, width in enumerate(itertools.cycle(_RANDOMIZED_WIDTHS)):
            costs = stage_costs(randomized_weights(seed), noise=2, seed=seed)
            yield Plan(costs, min(width, self._widest), kin=1 + seed % 4, thorough=seed % 5 < 2)

    def _jobs_to_shorten(self) -> Iterator[_Job]:
        yield self._find_shortest
        for number in itertools.count():
            width = min(150 * (number + 1) ** 2, self._widest)
            limit = len(self._line or ()) - 1
            plan = Plan(_costs("short", number), width, kin=ANY_KIN, limit=limit)
            yield partial(self._attempt, plan)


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
