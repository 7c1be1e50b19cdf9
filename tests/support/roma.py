"""Roma's sample tables, and positions made from text."""

from dataclasses import replace
from functools import reduce

import pytest

from solitarium import SolitariumError, roma
from tests.support.samples import DATA, records

GAME = records("roma/game.jsonl")[0]


def sample(name):
    return (DATA / "roma" / f"{name}.txt").read_text("utf-8")


def played(table, *moves):
    return reduce(roma.Table.play, moves, table)


def sample_game(moves=None):
    """The rule sheet's game after so many moves. Its last move is ``finish``."""
    return played(roma.read_deal(GAME), *GAME["moves"][:moves])


def position(text=".", numbers="", operations="", equals=0, moves_used=0):
    """A table with those cards lying on it, and piles such as ``"7 {4,5,6}"``."""
    deal = {"numbers": numbers.split(), "operations": operations.split(), "equals": equals}
    return replace(roma.read_deal(deal), layout=roma.read_table(text), moves_used=moves_used)


def refusal(call, *arguments):
    """The error that a call must raise."""
    with pytest.raises(SolitariumError) as raised:
        call(*arguments)
    return raised.value
