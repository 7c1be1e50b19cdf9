import random

import pytest

from solitarium import spider
from solitarium.games.spider import stuck


@pytest.fixture(autouse=True)
def _nothing_remembered(monkeypatch):
    forget(monkeypatch)


def forget(monkeypatch):
    monkeypatch.setattr(stuck, "_stuck", set())
    monkeypatch.setattr(stuck, "_not_stuck", set())


def seen(*columns, deals=0):
    """A view of these columns, each on a face-down card, and of kings that fill the rest."""
    columns = [*columns, *["KC"] * (10 - len(columns))]
    cards = [tuple(map(card, column.split())) for column in columns]
    return spider.View(4, tuple(spider.SeenColumn(1, up) for up in cards), deals, ())


def card(name):
    return spider.Card("A23456789TJQK".index(name[0]) + 1, name[1])


def can_advance(table, limit):
    """By the rules themselves. None if there are too many positions to try."""
    count = positions_in_reach(table, limit)
    return None if count is None else not count


def positions_in_reach(table, limit):
    """0 if one of them turns a card or finishes a set, and None if there are too many to try."""

    def progress(now):
        return now.sets, [len(column.face_down) for column in now.columns]

    found, waiting = {frozenset(enumerate(sorted(table.columns)))}, [table]
    while waiting:
        now = waiting.pop()
        for after in map(now.play, now.legal_moves):
            if progress(after) != progress(table):
                return 0
            if (key := frozenset(enumerate(sorted(after.columns)))) not in found:
                found.add(key)
                waiting.append(after)
        if len(found) > limit:
            return None
    return len(found)


def test_no_move_at_all_is_stuck_only_once_the_stock_is_gone():
    assert seen("5S", "9H").is_stuck
    assert not seen("5S", "9H", deals=1).is_stuck


def test_moves_that_lead_nowhere_are_stuck():
    view = seen("9S 8H", "9D")
    assert view.legal_moves
    assert view.is_stuck


def test_splitting_a_run_is_a_way_forward():
    # The 5♥ turns a card by going onto the 6♠, once the 5♠ has left it for the 6♦.
    assert not seen("9C 6S 5S", "9C 6D", "5H").is_stuck
    # A set is finished by the lower part of a run whose top has nowhere to go.
    assert not seen("KS QS JS TS 9S 8S 7S 6S 5S 4S", "6S 5S 4S 3S 2S AS").is_stuck


def test_a_search_that_runs_out_claims_nothing(monkeypatch):
    monkeypatch.setattr(stuck, "SEARCH_LIMIT", 1)
    assert not seen("9S 8H", "9D").is_stuck


def test_stuck_agrees_with_a_search_by_the_rules():
    chance = random.Random(1)
    verdicts = []
    for number in range(120):
        table = spider.deal(chance.choice([1, 2, 4]), number)
        for _ in range(90):
            if table.legal_moves:
                table = table.play(chance.choice(table.legal_moves))
        if not table.stock and (truth := can_advance(table, 400)) is not None:
            assert table.is_stuck is not truth
            verdicts.append(truth)
    assert min(verdicts.count(True), verdicts.count(False)) > 10


def late_table(chance, suits):
    """Random play's end. Its face-down cards are all alike, and some columns have none."""
    table = spider.deal(suits, chance.randrange(10**6))
    while table.stock and table.legal_moves:
        table = table.play(chance.choice(table.legal_moves))
    columns = (
        spider.Column((card("AS"),) * (chance.random() < 0.8), up) for _, up in table.columns
    )
    return spider.Table(suits, tuple(columns), (), table.sets)


def test_the_search_meets_every_arrangement_once(monkeypatch):
    chance = random.Random(2)
    few = [spider.Column((), tuple(map(card, up.split()))) for up in ("5S 4S", "5S", "3H", "")]
    tables = [spider.Table(2, tuple(few), ())]
    tables += (late_table(chance, suits) for suits in (1, 2, 4) * 30)
    counted = [(table, count) for table in tables if (count := positions_in_reach(table, 200))]
    assert sum(count > 30 for _, count in counted) > 3
    for table, count in counted:
        for limit in count, count - 1:
            forget(monkeypatch)
            monkeypatch.setattr(stuck, "SEARCH_LIMIT", limit)
            assert stuck.cannot_advance(table.view.columns) is (limit == count)


def test_what_is_remembered_changes_no_answer(monkeypatch):
    chance, views = random.Random(3), []
    for suits in (1, 2, 4) * 4:
        table = late_table(chance, suits)
        for _ in range(15):
            views.append(table.view)
            table = table.play(chance.choice(table.legal_moves)) if table.legal_moves else table
    answers = [stuck.cannot_advance(view.columns) for view in views]
    assert min(answers.count(True), answers.count(False)) > 20
    for view, answer in zip(views, answers, strict=True):
        forget(monkeypatch)
        assert stuck.cannot_advance(view.columns) is answer
