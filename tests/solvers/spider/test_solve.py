import itertools
import random
import threading
from functools import reduce
from statistics import mean

import pytest

from solitarium import UnreadableError, spider
from solitarium.solvers.spider.beam import Attempt
from solitarium.solvers.spider.board import encode
from solitarium.solvers.spider.breeding import Breeder
from solitarium.solvers.spider.budget import Budget
from solitarium.solvers.spider.search import search, warm_up
from solitarium.solvers.spider.winnable import GRADES, draw_number, graded_deals
from tests.support.commands import answers, run
from tests.support.memory import traced
from tests.support.samples import THROWN_AWAY, records, spider_deal
from tools.grade_deals import mark


def wins(table, moves):
    return reduce(spider.Table.play, moves, table).is_won


def looks(most):
    """A budget that ends after so many looks at the clock, however fast the machine is."""
    return {"seconds": most, "clock": itertools.count().__next__}


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_deals_are_won(suits):
    for number in range(1, 16):
        table = spider.deal(suits, number)
        found = spider.solve(table, seconds=120)
        assert found.outcome == "winnable"
        assert wins(table, found.moves)


@pytest.mark.parametrize("number", [220_522, 225_409])
def test_deals_that_resist_the_tuned_weights_are_won(number):
    assert search(spider.deal(4, number), Budget(**looks(300))).outcome == "winnable"


def test_bred_costs_get_further_than_new_ones():
    start, breeder, loads = encode(spider.deal(4, 1748)), Breeder(widest=30), []
    for plan in itertools.islice(breeder.plans, 300):
        attempt = Attempt(start, plan).finish()
        breeder.learn(plan, attempt)
        loads.append(attempt.load)
    assert mean(loads[200::2]) < mean(loads[201::2]) - 1


def test_any_position_of_a_won_game_is_winnable():
    table = spider.deal(4, 2)
    for move in spider_deal(4, 2)["moves"][:-1]:
        table = table.play(move)
        if len(table.stock) <= 10:
            assert wins(table, spider.solve(table, seconds=120).moves)


def test_a_won_game_needs_no_moves():
    won = reduce(spider.Table.play, spider_deal(1, 1)["moves"], spider.deal(1, 1))
    found = spider.solve(won)
    assert (found.outcome, found.moves) == ("winnable", ())


@pytest.mark.parametrize("edge", records("spider-edges.jsonl"), ids=lambda edge: edge["about"])
def test_awkward_positions_get_an_answer(edge):
    table = spider.read_position(edge)
    found = spider.solve(table, seconds=120)
    assert found.outcome == ("winnable" if wins(table, found.moves) else "impossible")


def test_no_time_gives_unknown():
    found = spider.solve(spider.deal(4, 1), seconds=0)
    assert (found.outcome, found.moves) == ("unknown", ())


@pytest.mark.parametrize("cores", [1, 2])
def test_cancelling_ends_a_search_with_the_best_so_far(cores):
    cancel, table = threading.Event(), spider.deal(1, 1)
    counted = itertools.count()

    def clock():
        if next(counted) == 30:
            cancel.set()
        return 0

    found = search(table, Budget(cores=cores, cancel=cancel, clock=clock), shorten=True)
    assert wins(table, found.moves)
    assert spider.solve(table, seconds=1e9, cancel=cancel).outcome == "unknown"


def test_shortening_shortens():
    table = spider.deal(4, 3)
    first, short = search(table, Budget(120)), search(table, Budget(**looks(80)), shorten=True)
    assert wins(table, short.moves)
    assert len(short.moves) < 0.9 * len(first.moves)


def test_one_core_always_gives_the_same_line():
    table = spider.deal(4, 5)
    assert spider.solve(table, seconds=120).moves == spider.solve(table, seconds=120).moves


def test_two_cores_win_too():
    table = spider.deal(4, 6)
    assert wins(table, spider.solve(table, seconds=120, cores=2).moves)


@pytest.mark.parametrize("cores", [1, 2])
def test_memory_stays_within_the_budget(cores):
    warm_up()
    budget = Budget(memory_mb=8, cores=cores, **looks(200))
    _, peak = traced(lambda: search(spider.deal(4, 1), budget, shorten=True))
    assert 1e6 < peak < 8e6


@pytest.mark.parametrize(
    "budget",
    [
        {"seconds": -1},
        {"seconds": float("nan")},
        {"seconds": "2"},
        {"memory_mb": 0},
        {"memory_mb": 2.5},
        {"cores": 0},
        {"cores": True},
    ],
    ids=str,
)
def test_a_senseless_budget_is_refused(budget):
    with pytest.raises(UnreadableError) as refusal:
        spider.solve(spider.deal(1, 1), **budget)
    assert refusal.value.code == "bad_budget"


def test_a_bad_line_is_reported_and_the_rest_are_solved():
    good = spider.write_position(spider.deal(2, 1))
    lost = reduce(spider.Table.play, THROWN_AWAY["moves"], spider.read_position(THROWN_AWAY))
    given = [good, {**good, "stock": ["XX"] * 50}, spider.write_position(lost)]
    result = run("spider", "solve", "-", "--json", given=given)
    first, second, third = answers(result)
    assert result.exit_code == 2
    assert wins(spider.deal(2, 1), first["moves"])
    assert second["line"] == 2
    assert "XX" in second["error"]
    assert third["outcome"] == "impossible"


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("suits", [1, 2, 4])
def test_graded_deals_are_plenty_and_have_the_grade_that_they_claim(suits, grade):
    assert len(graded_deals(suits, grade)) >= 500
    chance = random.Random(0)
    for _ in range(3):
        number = draw_number(suits, grade, chance.randrange)
        assert int(mark(suits, number, seconds=120), 16) in GRADES[grade]


def test_an_unknown_grade_is_refused():
    with pytest.raises(UnreadableError, match="easy, medium, hard"):
        draw_number(1, "gentle", random.Random(0).randrange)
