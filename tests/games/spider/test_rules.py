from collections import Counter
from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solitarium import IllegalMoveError, UnreadableError, spider
from tests.support.samples import records, spider_edge, spider_position

DEALS = records("spider-deals.jsonl")
SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


def table(*columns, **rest):
    return spider.read_position(spider_position(*columns, **rest))


def wander(suits, number, random, moves):
    now = spider.deal(suits, number)
    for _ in range(moves):
        if not now.legal_moves:
            return
        yield (now := now.play(random.choice(now.legal_moves)))


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: f"{deal['suits']}-{deal['number']}")
def test_numbered_deals_and_their_winning_lines(deal):
    now = spider.deal(deal["suits"], deal["number"])
    assert now == spider.read_position(deal)
    assert spider.write_position(now)["hidden"] == [5] * 4 + [4] * 6
    for move in deal.get("moves", []):
        assert not now.is_stuck
        now = now.play(move)
    assert (now.is_won, now.score) == ((True, 10400) if "moves" in deal else (False, 0))


@pytest.mark.parametrize("edge", records("spider-edges.jsonl"), ids=lambda edge: edge["about"])
def test_awkward_positions(edge):
    now, expected = spider.read_position(edge), edge["expect"]
    for move in edge["moves"][: expected.get("illegal_move")]:
        now = now.play(move)
    if "illegal_move" in expected:
        with pytest.raises(IllegalMoveError):
            now.play(edge["moves"][expected["illegal_move"]])
    else:
        written = spider.write_position(now)
        assert (written["columns"], written["hidden"]) == (expected["columns"], expected["hidden"])
        assert (now.score, now.is_won) == (expected["score"], expected["status"] == "won")


def test_a_refused_deal_points_at_the_empty_column():
    with pytest.raises(IllegalMoveError) as caught:
        spider.read_position(spider_edge("a deal is refused")).play("deal")
    assert (caught.value.code, caught.value.facts) == ("empty_column", {"column": 10})


def test_the_eighth_set_wins_when_it_is_built_from_the_last_deal():
    now = table("KS QS JS", stock="TS 9S 8S 7S 6S 5S 4S 3S 2S AS").play(spider.DEAL)
    for column in range(2, 11):
        assert not now.is_won
        now = now.play(f"{column}-1")
    assert (now.is_won, now.score, now.legal_moves, now.is_stuck) == (True, 10400, (), False)


def test_a_set_that_is_uncovered_leaves_too():
    assert table(f"{SPADES} AS AS", SPADES).play("1-2").is_won


def test_a_finished_set_is_out_of_reach():
    after = table(SPADES, "AS", "AS", SPADES).play("2-1")
    assert len(after.sets) == 7
    assert {move.source for move in after.legal_moves} == {3, 4}


@pytest.mark.parametrize(("short", "full"), [("1-3", "1-3x6"), ("1-2", "1-2x2")])
def test_a_move_with_no_count_takes_the_longest_run_that_fits(short, full):
    view = table(
        "AS 7S 6S 5S 4S 3S 2S", "KS QS JS TS 9S 8S AS KS QS JS TS 9S 8S 4S", "", "7S 6S 5S 3S 2S"
    ).view
    assert str(view.judge(short)) == full


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (" DEAL", "stock_empty"),
        ("1-1", "same_column"),
        ("5-1", "nothing_to_move"),
        ("1-5x13", "not_a_run"),
        ("1-2x12", "king_needs_space"),
        ("1-2x1", "wrong_rank"),
    ],
)
def test_an_illegal_move_names_its_cause(move, code):
    with pytest.raises(IllegalMoveError) as caught:
        table(f"AS {SPADES}", f"AS {SPADES}").play(move)
    assert caught.value.code == code


def test_a_refusal_names_cards_by_their_faces_as_suit_letters_differ_between_languages():
    with pytest.raises(IllegalMoveError, match="10♥ cannot go on 4♠ in column 2"):
        spider.deal(2, 7).play("1-2")


@pytest.mark.parametrize(
    "move", ["", "3", "0-1", "1-11", "1-2x0", "1-2x", "a-b", "0-0x10", None, 7]
)
def test_an_unreadable_move_is_not_an_illegal_one(move):
    with pytest.raises(UnreadableError):
        spider.deal(1, 1).play(move)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"suits": 3}, "no level"),
        ({"suits": True}, "no level"),
        ({"columns": [[]] * 9}, "10 columns"),
        ({"columns": [["1X"], *[[]] * 9]}, "Column 1: “1X” is not a card"),
        ({"stock": ["KS"] * 7}, "holds 7"),
        ({"stock": ["KS"] * 50}, "KS appears"),
        ({"stock": ["KH"] * 50}, "KH is not in the pack"),
        ({"stock": DEALS[0]["stock"][10:]}, "whole sets"),
        ({"hidden": [6] * 10}, "from 0 to 5 face-down"),
        ({"hidden": "all"}, "must be a list"),
    ],
)
def test_an_impossible_position_names_its_cause(change, cause):
    with pytest.raises(UnreadableError, match=cause):
        spider.read_position({**DEALS[0], **change})


wanderings = given(st.sampled_from([1, 2, 4]), st.integers(0, 10**20 - 1), st.randoms())


@wanderings
def test_cards_are_conserved_and_positions_read_back(suits, number, random):
    for now in wander(suits, number, random, 60):
        cards = Counter([*now.stock, *(card for down, up in now.columns for card in down + up)])
        cards.update(spider.Card(rank, suit) for suit in now.sets for rank in range(1, 14))
        assert list(cards.values()) == [8 // suits] * 13 * suits
        assert spider.read_position(spider.write_position(now)).columns == now.columns


@settings(max_examples=25)
@wanderings
def test_the_listed_moves_are_exactly_the_accepted_ones(suits, number, random):
    known = random.choice([deal for deal in DEALS if "moves" in deal])
    late = spider.read_position(known)  # with empty columns and long runs, which chance lacks
    for move in known["moves"][: random.randrange(len(known["moves"]))]:
        late = late.play(move)
    *_, early = wander(suits, number, random, 20)
    every = [spider.Move(*parts) for parts in product(range(1, 11), range(1, 11), range(1, 14))]
    for now in (early, late):
        accepted = []
        for move in (*every, spider.DEAL):
            with suppress(IllegalMoveError):
                now.play(move)
                accepted.append(move)
        assert tuple(accepted) == now.legal_moves
