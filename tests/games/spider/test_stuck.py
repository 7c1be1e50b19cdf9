import random

from solitarium import spider
from solitarium.games.spider import stuck


def seen(*columns, deals=0):
    """A view of these columns, each on a face-down card, and of kings that fill the rest."""
    columns = [*columns, *["KC"] * (10 - len(columns))]
    cards = [tuple(map(card, column.split())) for column in columns]
    return spider.View(4, tuple(spider.SeenColumn(1, up) for up in cards), deals, ())


def card(name):
    return spider.Card("A23456789TJQK".index(name[0]) + 1, name[1])


def can_advance(table, limit):
    """By the rules themselves. None if there are too many positions to try."""

    def progress(now):
        return now.sets, [len(column.face_down) for column in now.columns]

    found, waiting = {frozenset(enumerate(sorted(table.columns)))}, [table]
    while waiting:
        now = waiting.pop()
        for after in map(now.play, now.legal_moves):
            if progress(after) != progress(table):
                return True
            if (key := frozenset(enumerate(sorted(after.columns)))) not in found:
                found.add(key)
                waiting.append(after)
        if len(found) > limit:
            return None
    return False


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
