"""Solving a table whose unknown cards may lie in several ways."""

import threading
from collections import Counter
from dataclasses import replace
from functools import reduce

import pytest

from solitarium import spider
from solitarium.solvers.spider import search, unknown_cards
from tests.support.commands import answers, run
from tests.support.samples import THROWN_AWAY

START = spider.read_position(THROWN_AWAY)


def forgetting(table, *columns):
    return replace(
        table,
        columns=tuple(
            spider.Column((spider.UNKNOWN,) * len(down) if n in columns else down, up)
            for n, (down, up) in enumerate(table.columns, 1)
        ),
    )


def test_each_arrangement_is_solved_once():
    table = forgetting(START.play(THROWN_AWAY["moves"][0]), 1, 2, 8)
    truth = Counter(spider.solve(each, seconds=60).outcome for each in spider.arrangements(table))
    assert truth.keys() == {"winnable", "impossible"}
    given = [spider.write_position(table)]
    [found] = answers(run("spider", "solve", "-", "--seconds", 600, "--json", given=given))
    assert (found["outcome"], found["arrangements"], found["complete"]) == ("unknown", 120, True)
    assert (found["won"], found["impossible"]) == (truth["winnable"], truth["impossible"])
    assert f"Won: {found['won']} of 120" in run("spider", "solve", "-", given=given).stdout


def test_a_verdict_holds_for_every_arrangement():
    assert spider.solve(forgetting(START, 7), seconds=60).outcome == "winnable"
    lost = reduce(spider.Table.play, THROWN_AWAY["moves"], START)
    assert spider.solve(forgetting(lost, 7), seconds=60).outcome == "impossible"


def test_past_the_limit_a_seeded_sample_proves_nothing(monkeypatch):
    tried, solve = [], search.search
    monkeypatch.setattr(search, "search", lambda *given: tried.append(given[0]) or solve(*given))
    monkeypatch.setattr(unknown_cards, "SAMPLE", 5)
    table = spider.Table.from_view(spider.deal(1, 7).view)
    found, *_ = [spider.solve(table, seconds=600, seed=seed) for seed in (1, 1, 2)]
    assert (found.outcome, found.arrangements, found.won) == ("unknown", 5, 5)
    assert not found.is_complete
    assert tried[:5] == tried[5:10]
    assert len(set(tried)) == 10


def test_a_stuck_table_is_impossible_whatever_the_sample():
    columns = [["??"] * 4 + [name] for name in ["KS"] * 4 + ["9S"] * 4 + ["5S", "3S"]]
    columns[0] = ["??"] * 2 + columns[0]
    found = spider.solve(spider.read_position({"suits": 1, "columns": columns}))
    assert (found.outcome, found.won, found.is_complete) == ("impossible", 0, False)


@pytest.mark.parametrize("seconds", [0, 600])
def test_no_time_or_a_cancel_tries_nothing(seconds):
    cancel = threading.Event()
    cancel.set()
    found = spider.solve(forgetting(START, 1, 2), seconds=seconds, cancel=cancel)
    assert (found.outcome, found.arrangements) == ("unknown", 0)
