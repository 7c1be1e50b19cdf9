"""Fill-the-gap crosswords, judged by a brute force that shares no code with their maker."""

import re
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from solitarium import roma
from solitarium.games.roma.decks import deck_of, own_decks
from tests.support.roma import refusal

SIGNS = set("+-*/^")


def is_true(line):
    first, sign, second, _, result = line
    first, second, result = map(Fraction, (first, second, result))
    if sign == "^":
        return second.denominator == 1 and second <= 10 and first**second == result
    return result == {"+": first + second, "-": first - second, "*": first * second}.get(
        sign, first / second
    )


def solutions(table, cards):
    """Every order of the numbers, with every order of the signs, that makes each line true."""
    rows = [row.split() for row in table.split("\n")]
    gaps = [(r, c) for r, row in enumerate(rows) for c, card in enumerate(row) if card == "?"]
    across = [[(r, c) for c in range(len(rows[0]))] for r in range(len(rows))]
    lines = [
        strip[run.start() : run.end()]
        for strip in (*across, *zip(*across, strict=True))
        for run in re.finditer("xx+", "".join(" x"[rows[r][c] != "."] for r, c in strip))
    ]
    sign_gaps = [gap for gap in gaps if any(gap == line[1] for line in lines)]
    cells = [gap for gap in gaps if gap not in sign_gaps] + sign_gaps
    found = []
    for numbers in set(permutations(card for card in cards if card not in SIGNS)):
        for signs in set(permutations(card for card in cards if card in SIGNS)):
            for (r, c), card in zip(cells, numbers + signs, strict=True):
                rows[r][c] = card
            if all(is_true([rows[r][c] for r, c in line]) for line in lines):
                found.append([list(row) for row in rows])
    return found


def test_the_brute_force_counts_none_one_or_several():
    counts = [
        len(solutions(table, ["2", "3"])) for table in ("? - ? = 5", "? - ? = 1", "? + ? = 5")
    ]
    assert counts == [0, 1, 2]


@pytest.mark.parametrize("level", [1, 2, 3, 4])
@pytest.mark.parametrize(
    ("equalities", "gaps", "count"), [(1, 2, 5), (3, 3, 20), (3, 6, 8), (5, 6, 8), (8, 10, 1)]
)
def test_there_is_exactly_one_solution(level, equalities, gaps, count):
    for number in range(count):
        made = roma.puzzle(level, equalities, gaps, number).to_dict()
        assert made["table"].count("?") == len(made["cards"]) == gaps
        solved = [row.split() for row in made["solution"].split("\n")]
        assert solutions(made["table"], made["cards"]) == [solved]


@pytest.mark.parametrize("level", [1, 2, 3, 4])
@pytest.mark.parametrize(("equalities", "side"), [(3, 5), (5, 7), (8, 9), (12, 13)])
def test_the_solution_is_a_compact_crossword_of_the_levels_cards(level, equalities, side):
    deck = own_decks()[level]
    solution = roma.puzzle(level, equalities, number=1).solution
    report = roma.check(solution)
    assert report.equalities == len(report.lines) == equalities
    assert {fault.code for fault in report.faults} <= {"too_few"}
    assert max(map(max, solution)) < side
    cards = Counter(card for card in solution.values() if card.value != "=")
    assert cards <= Counter(deck.numbers + deck.operations)
    assert roma.Card("-*/^"[level - 1]) in cards


def test_a_number_always_gives_the_same_crossword():
    assert roma.puzzle(2, 3, number=7).to_dict()["table"].split("\n") == [
        " 19   -  17   =   ?",
        "  .   .   .   .   *",
        "  ?   +   1   =   2",
        "  .   .   .   .   =",
        "  .   .   .   .   ?",
    ]
    assert len({str(roma.puzzle(1, 3, number=number)) for number in range(30)}) == 30


@pytest.mark.parametrize("size", [(0, 1), (16, 1), (3, 0), (3, 7), (3.0, 3), (True, 1)])
def test_a_size_out_of_bounds_is_refused(size):
    assert refusal(roma.puzzle, 1, *size).code == "bad_puzzle_size"


def test_a_deck_that_makes_no_sum_is_refused():
    fields = {"level": 5, "name": "Odd", "numbers": [1, 3, 5], "operations": ["+"], "equals": 1}
    assert refusal(roma.puzzle, deck_of(fields)).code == "no_puzzle"
