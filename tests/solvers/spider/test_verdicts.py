import random
from dataclasses import replace

import pytest

from solitarium import spider
from solitarium.games.spider.cards import read_card
from solitarium.games.spider.moves import read_move, split_moves
from solitarium.games.spider.rules import SeenColumn, View
from solitarium.solvers.spider import coach
from solitarium.solvers.spider.coach import comparing
from solitarium.solvers.spider.coach.comparing import best_plans, end_of
from solitarium.solvers.spider.coach.verdicts import Grade, differences, verdict
from tests.support.samples import THROWN_AWAY


def view_of(*columns):
    """Columns such as ``"2 KS QH"``, where a number counts face-down cards. The rest are kings."""
    kings = [f"1 K{suit}" for suit in "SHDCSHDC"]
    piles = [column.split() for column in [*columns, *kings][:10]]
    seen = (
        SeenColumn(int(pile[0]), tuple(map(read_card, pile[1:]))) if pile else SeenColumn(0, ())
        for pile in piles
    )
    return View(4, tuple(seen), 2, ())


def moves(text):
    return tuple(map(read_move, split_moves(text)))


HEARTS = "0 KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H"


@pytest.mark.parametrize(
    ("columns", "mine", "better", "reason"),
    [
        (("", "2 5S", "2 6S"), "2-1x1", "2-3x1", "This gives up your empty column."),
        (("", "2 5S", "2 6S", ""), "2-1x1", "2-3x1", "This gives up one of your empty columns."),
        (("0 5S", "2 5H", "2 6S"), "2-3x1", "1-3x1", "This misses a chance to empty a column."),
        ((HEARTS, "1 AH", "1 AS"), "3-1x1", "2-1x1", "This misses a set that could be finished"),
        (("2 5S", "2 6S"), "deal", "1-2x1", "This deals while a card could still turn in column 1"),
        (("2 5S", "2 6S", "1 9D 5H"), "3-2x1 deal", "1-2x1", "This misses a chance to turn a card"),
        (("2 6S 5S", "2 6H"), "1-2x1 deal", "deal", "This breaks up a run of one suit."),
        (("2 5S", "2 6S", "2 6H"), "1-3x1", "1-2x1", "This ends with one link in suit fewer"),
        (("2 9D 5S", "2 6H"), "deal", "1-2x1 deal", "This ends with one card fewer in order"),
        (("2 5S", "2 6H", "2 5D"), "1-2x1", "3-2x1", "This goes for the card in column 1. The"),
        (("2 5S", "2 6H", "2 6D"), "1-2x1", "1-3x1", "This covers 6♥ in column 2, which"),
    ],
)
def test_the_reason_is_the_weightiest_difference(columns, mine, better, reason):
    line = moves(mine)
    assert str(next(differences(view_of(*columns), line[:1], line, moves(better)))).startswith(
        reason
    )


def test_an_empty_column_that_the_coach_fills_too_is_not_blamed():
    line = moves("2-1x1")
    told = differences(view_of("", "2 5S", "2 9D"), line, line, moves("3-1x1"))
    assert "empty" not in " ".join(map(str, told))


def test_the_move_that_throws_a_game_away_costs_what_the_review_says():
    first = spider.read_position(THROWN_AWAY).play(THROWN_AWAY["moves"][0])
    move = read_move(THROWN_AWAY["moves"][1])
    judged = verdict(first.view, [move])
    (choice,) = coach.review([first.view, first.play(move).view], [move]).choice
    assert judged.grade is not Grade.BEST
    assert judged.cost == pytest.approx(-choice)


def test_a_move_that_can_be_taken_back_is_free():
    table = spider.deal(4, 8)
    for _ in range(40):
        advice = coach.hint(table.view)
        for move in set(table.legal_moves) - set(advice.moves) - {spider.DEAL}:
            back, moved = spider.Move(move.target, move.source, move.count), table.play(move)
            if back in moved.legal_moves and moved.play(back) == table:
                assert verdict(table.view, [move])[:2] == (Grade.GOOD, 0)
                return
        for move in advice.moves:
            table = table.play(move)
    pytest.fail("no such move was met")


def test_plans_are_legal_different_and_ranked_and_the_first_is_the_hint():
    table, chance = spider.deal(2, 1), random.Random(1)
    for _ in range(12):
        best = best_plans(view := table.view)
        plans = [best, *best.alternatives]
        assert best.moves == coach.hint(view).moves
        assert len({(end_of(view, p.moves), p.moves[-1].is_deal) for p in plans}) == len(plans)
        assert [plan.chance for plan in plans] == sorted((p.chance for p in plans), reverse=True)
        assert verdict(view, best.moves[:1])[:2] == (Grade.BEST, 0)
        for move in chance.choice(plans).moves:
            table = table.play(move)


def test_other_first_moves_make_up_the_three_plans(monkeypatch):
    view = spider.deal(1, 1).view
    alone = replace(coach.hint(view), alternatives=())
    monkeypatch.setattr(comparing, "hint", lambda _: alone)
    second, third = best_plans(view).alternatives
    assert len({alone.moves, second.moves, third.moves}) == 3
    assert alone.chance >= second.chance >= third.chance > 0
