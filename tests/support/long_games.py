"""The costliest games that the limits allow, each as the body that starts it and its actions."""

import random
from typing import Any

from solitarium import roma

LongGame = tuple[dict[str, Any], list[str]]


def to_and_fro(count: int, chained: int = 1) -> LongGame:
    """Spider, with a card going back and forth between two others."""
    columns = [
        "KS QS JS 6S 5S",
        "KS QS JS 6S",
        *(f"{rank}S {rank}S" for rank in "A23789T"),
        "4S 5S 4S",
    ]
    position = {
        "columns": list(map(str.split, columns)),
        "hidden": [3, 3, *[1] * 7, 2],
        "stock": [],
    }
    moves = ["1-2x1", "2-1x1"] if chained == 1 else [",".join(["1-2", "2-1"] * (chained // 2))] * 2
    start = {"game": "spider", "level": 1, "position": position}
    return start, [moves[turn % 2] for turn in range(count)]


def roma_block(count: int) -> LongGame:
    """All 87 cards in a block, which breaks the most rules, and then one value after another."""
    kinds = ["number"] * 48 + ["operation"] * 24 + ["equals"] * 15
    laid = [f"{kind} {at // 10},{at % 10}" for at, kind in enumerate(kinds)]
    at, card = next((at, card) for at, card in enumerate(roma.deal(1, 7).numbers) if card.choices)
    values = [f"value {at // 10},{at % 10} {card.choices[turn % 3]}" for turn in range(count - 87)]
    return {"game": "roma", "level": 1, "number": 7}, laid + values


def roma_powers(count: int) -> LongGame:
    """Two lines of 61 cards: twelve-value fractions of 20 digits, each to the tenth power."""
    cards = _huge_cards(32, 20)
    numbers, operations, actions = [], [], []
    for row in (0, 2):
        for at in range(61):
            kind = "equals" if at == 31 else "operation" if at % 2 else "number"
            if kind == "number":
                numbers.append("10" if at % 4 else _name(cards[row * 8 + at // 4]))
            elif kind == "operation":
                operations.append("^" if at % 4 == 1 else "*")
            actions.append(f"{kind} {row},{at - 30}")
    chance = random.Random(2)
    for _ in range(count - len(actions)):
        row, at = chance.choice((0, 2)), chance.randrange(16)
        actions.append(f"value {row},{4 * at - 30} {chance.choice(cards[row * 8 + at])}")
    return _typed(numbers, operations, 2), actions


def roma_huge_deal(count: int, laid: int = 1) -> LongGame:
    """250 cards of twelve values each, which is as much as a request can hold."""
    cards = _huge_cards(250, 10)
    actions = [f"number {at // 16},{at % 16}" for at in range(laid)]
    actions += [f"value 0,0 {cards[0][turn % 12]}" for turn in range(count - laid)]
    return _typed(list(map(_name, cards)), ["+"], 1), actions


def _huge_cards(count: int, digits: int) -> list[list[str]]:
    chance = random.Random(1)

    def part(length: int) -> int:
        return chance.randrange(10 ** (length - 1), 10**length)

    below = digits if digits == 20 else digits - 1
    return [[f"{part(digits)}/{part(below)}" for _ in range(12)] for _ in range(count)]


def _name(values: list[str]) -> str:
    return f"{{{','.join(values)}}}"


def _typed(numbers: list[str], operations: list[str], equals: int) -> dict[str, Any]:
    position = {"numbers": numbers, "operations": operations, "equals": equals}
    return {"game": "roma", "level": 1, "position": position}
