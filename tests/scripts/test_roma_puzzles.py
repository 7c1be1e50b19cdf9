"""A device makes the same crosswords as Python."""

from solitarium import roma
from solitarium.games.roma.decks import deck_of, own_decks
from solitarium.games.roma.puzzles.puzzle import SIZES
from solitarium.web.roma.decks import contents_of
from tests.support.node import in_node

MAKE = """async ([deck, wishes]) => {
  const { makePuzzle } = await load("games/roma/puzzles/making.js");
  return wishes.map(([size, number]) => makePuzzle(deck, size, number));
}"""
FEW_CARDS = {"numbers": [0, 1, 2, 3, 4, 6, 8, 12, "{5,7}"], "operations": ["*", "/", "+"]}


def test_a_number_makes_the_same_crossword():
    decks = [*own_decks().values(), deck_of({"level": 7, "name": "Few", "equals": 1, **FEW_CARDS})]
    wishes = [(size, number) for size in SIZES.items() for number in (0, 1, 2, 3, 999_999)]
    answers = in_node(MAKE, [(contents_of(deck), wishes) for deck in decks])
    for deck, puzzles in zip(decks, answers, strict=True):
        for (size, number), made in zip(wishes, puzzles, strict=True):
            wanted = roma.puzzle(deck, *size, number)
            assert made["cards"] == wanted.to_dict()["cards"]
            assert made["squares"] == [
                {"cell": list(cell), "value": str(card), "isGap": cell in wanted.gaps}
                for cell, card in wanted.solution.items()
            ]


def test_the_site_has_the_same_sizes():
    function = """async () => (await load("games/roma/puzzles/making.js")).SIZES"""
    assert dict(in_node(function, [None])[0].values()) == SIZES
