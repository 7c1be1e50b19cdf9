from functools import reduce

import pytest

from solitarium import spider
from solitarium.web.advice.reviews import CoachReview, SolverReview
from tests.support.commands import answers, run
from tests.support.samples import THROWN_AWAY

START = spider.read_position(THROWN_AWAY)


def reviewed(record, *flags):
    return run("spider", "review", "-", "--seconds", 60, *flags, given=[record])


def test_a_review_has_the_sites_fields_and_finds_the_losing_move():
    [found] = answers(reviewed(THROWN_AWAY, "--json"))
    assert found.keys() == SolverReview.model_fields.keys() | CoachReview.model_fields.keys()
    assert (found["last_winnable"], found["first_impossible"]) == (1, 2)
    end = reduce(spider.Table.play, [THROWN_AWAY["moves"][0], *found["moves"]], START)
    assert end.is_won
    assert (len(found["tables"]), found["tables"][-1]) == (len(found["moves"]), end.view.to_dict())
    change = found["estimates"][3] - found["estimates"][0]
    assert sum(found["luck"] + found["choice"]) == pytest.approx(change)
    assert spider.review(START, THROWN_AWAY["moves"], seconds=60).to_dict() == found


def test_a_review_in_words_counts_moves_from_one():
    printed = reviewed(THROWN_AWAY).stdout
    assert "could be won before move 2." in printed
    assert "impossible after move 2." in printed


def test_moves_that_were_undone_are_left_out():
    review = spider.review(START, "4-7, 5-10, undo", seconds=60)
    assert (review.played, review.last_winnable) == (("4-7x1",), 1)


def test_the_coach_reviews_a_game_with_unknown_cards_as_with_all():
    start = spider.deal(1, 7)
    record = spider.write_position(start) | {"moves": ["deal"]}
    record["stock"][10:] = ["??"] * 40
    [found] = answers(run("spider", "review", "-", "--seconds", 0, "--json", given=[record]))
    assert found == spider.review(start, [spider.DEAL], seconds=0).to_dict()


def test_an_illegal_move_is_named():
    result = reviewed(THROWN_AWAY | {"moves": ["4-7", "deal"]}, "--json")
    assert (result.exit_code, answers(result)[0]["move"]) == (1, 1)
