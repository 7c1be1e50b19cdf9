"""When Roma's page says that a game with no moves left is over."""

from dataclasses import replace

from solitarium import roma
from solitarium.games.roma.cards import read_card
from tests.support.node import in_node
from tests.support.roma import position


def table(text, equals=0, moves_used=40, **multivalors):
    """``at_0_2="{3,4}"`` puts that card, at its first value, in cell 0,2."""
    made = position(text, equals=equals, moves_used=moves_used)
    cards = {
        roma.Cell(*map(int, name.split("_")[1:])): read_card(card)
        for name, card in multivalors.items()
    }
    return replace(made, layout=made.layout.changed(cards)).view.to_dict()


CROSSING = "1 + 3 = 5\n. . + . .\n. . 1 . .\n. . = . .\n. . 4 . ."
CASES = {
    "a move is left": (table("1 + 1 = 3", moves_used=39), False),
    "nothing to do": (table("1 + 1 = 3", equals=5), True),
    "a gap to fill": (table("1 + 1 . 2", equals=1), False),
    "no sign for the gap": (table("1 + 1 . 2"), True),
    "a gap in a false line": (table("1 + 1 . 3", equals=1), True),
    "a gap and a value": (table("1 + 1 . 1", equals=1, at_0_4="{1,2}"), False),
    "two values": (table("1 + 1 = 7", at_0_0="{1,3}", at_0_2="{1,4}"), False),
    "a value that spoils another line": (table(CROSSING, at_0_2="{3,4}"), True),
    "a second value that mends it": (table(CROSSING, at_0_2="{3,4}", at_4_2="{4,5}"), False),
}


def test_the_game_is_over_when_nothing_free_adds_a_point():
    is_over = "async (table) => (await load('games/roma/ending.js')).isOver(table)"
    answers = in_node(is_over, [table for table, _ in CASES.values()])
    assert dict(zip(CASES, answers, strict=True)) == {name: case[1] for name, case in CASES.items()}
