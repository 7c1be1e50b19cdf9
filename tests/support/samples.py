"""The deals and positions in tests/data."""

import json
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "data"


def records(name):
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]


def spider_deal(suits, number):
    """A numbered deal. Numbers 1 to 3 come with winning ``moves``."""
    return next(
        deal
        for deal in records("spider-deals.jsonl")
        if (deal["suits"], deal["number"]) == (suits, number)
    )


def spider_edge(about):
    """The awkward position whose description starts with these words."""
    return next(edge for edge in records("spider-edges.jsonl") if edge["about"].startswith(about))


def spider_position(*columns, stock="", suits=1):
    """A position from columns such as ``"KS / QS JS"``, whose face-down cards end at the slash."""
    columns = [*columns, *[""] * (10 - len(columns))]
    return {
        "suits": suits,
        "columns": [column.replace("/", " ").split() for column in columns],
        "hidden": [len(column.rpartition("/")[0].split()) for column in columns],
        "stock": stock.split(),
    }


#: A small game that can be won after the first of these moves, and not after the second.
THROWN_AWAY = {
    **spider_position(
        *("8S KH / QS", "TH JH / 6H", "AS 7H / 4S", "5H QH / 2H", "3H 6S / 9S", "KS 7S / 4H"),
        *("JS / 3S", "9H / AH", "5S / 2S", "8H / TS"),
        suits=2,
    ),
    "moves": ["4-7x1", "5-10x1", "8-7x1"],
}
