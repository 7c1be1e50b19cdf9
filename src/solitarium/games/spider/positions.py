"""Positions as JSON data: ``{"suits", "columns", "hidden", "stock"}``."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from solitarium.core.errors import UnreadableError
from solitarium.core.game import check_level
from solitarium.core.words import Phrase, phrase, quoted
from solitarium.games.spider.cards import (
    KING,
    LEVEL_SUITS,
    SETS,
    Card,
    fewest_suits,
    is_rank,
    missing_sets,
    read_card,
)
from solitarium.games.spider.moves import COLUMNS
from solitarium.games.spider.rules import Column, Table, settled

MAX_STOCK = 50
_PACK = SETS * KING
_SOLVITAIRE_PILES = "tableau piles"
_SOLVITAIRE_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}


def write_position(table: Table) -> dict[str, Any]:
    """The position as JSON data, unseen cards too."""
    return {
        "suits": table.suits,
        "columns": [[str(card) for card in down + up] for down, up in table.columns],
        "hidden": [len(column.face_down) for column in table.columns],
        "stock": [str(card) for card in table.stock],
    }


def read_position(record: object) -> Table:
    """The table that JSON data describes. Raises ``UnreadableError`` if there can be no such."""
    if not isinstance(record, Mapping):
        raise _impossible(phrase("A position is a JSON object with suits, columns and stock."))
    if _SOLVITAIRE_PILES in record and "columns" not in record:
        record = _from_solvitaire(record)
    for key in ("suits", "columns"):
        if key not in record:
            raise _impossible(phrase("The position has no {key}.", key=quoted(key)))
    suits = check_level(_count(record["suits"]), LEVEL_SUITS)
    piles = [
        _cards(pile, phrase("Column {column}", column=number), suits)
        for number, pile in enumerate(_one_for_each_column(record, "columns"), 1)
    ]
    stock = _cards(_stock(record), phrase("The stock"), suits)
    if len(stock) % COLUMNS or len(stock) > MAX_STOCK:
        raise _impossible(
            phrase(
                "The stock holds 0, 10, 20, 30, 40 or 50 cards, but this one holds {count}.",
                count=len(stock),
            )
        )
    if record.get("hidden") is None:
        hidden: list[object] = [max(len(pile) - 1, 0) for pile in piles]
    else:
        hidden = list(map(_count, _one_for_each_column(record, "hidden")))
    columns = tuple(map(_column, range(1, COLUMNS + 1), piles, hidden))
    sets = missing_sets((card for pile in (*piles, stock) for card in pile), suits)
    return settled(suits, columns, stock, sets)


def _from_solvitaire(record: Mapping[str, Any]) -> dict[str, Any]:
    """Solvitaire writes a face-down card's suit in lower case, and deals its stock from the end."""

    def renamed(names: object, place: Phrase) -> list[str]:
        listed = (str(name).strip() for name in _listed(names, place))
        return [_SOLVITAIRE_RANKS.get(name[:-1], name[:-1]) + name[-1:] for name in listed]

    columns, hidden = [], []
    for number, pile in enumerate(_one_for_each_column(record, _SOLVITAIRE_PILES), 1):
        columns.append(renamed(pile, phrase("Column {column}", column=number)))
        is_down = [read_card(name).suit.lower() == name[-1] for name in columns[-1]]
        hidden.append(sum(takewhile(bool, is_down)))
        if sum(is_down) > hidden[-1]:
            raise _impossible(
                phrase("Column {column} has a face-down card on a face-up one.", column=number)
            )
    stock = renamed(_stock(record), phrase("The stock"))[::-1]
    suits = record.get("suits") or fewest_suits(
        [read_card(name) for pile in (*columns, stock) for name in pile]
    )
    return {"suits": suits, "columns": columns, "hidden": hidden, "stock": stock}


def _stock(record: Mapping[str, object]) -> object:
    return () if record.get("stock") is None else record["stock"]


def _one_for_each_column(record: Mapping[str, object], key: str) -> list[Any]:
    items = record[key]
    if not isinstance(items, list | tuple):
        raise _impossible(phrase("{key} must be a list.", key=quoted(key)))
    if len(items) != COLUMNS:
        raise _impossible(
            phrase(
                "{key} must list 10 columns, but it lists {count}.",
                key=quoted(key),
                count=len(items),
            )
        )
    return list(items)


def _count(source: object) -> object:
    """Spreadsheets and forms give numbers as text."""
    is_digits = isinstance(source, str) and re.fullmatch(r"\s*[0-9]{1,3}\s*", source, re.ASCII)
    return int(str(source)) if is_digits else source


def _listed(names: object, place: Phrase) -> Sequence[object]:
    if not isinstance(names, list | tuple) or len(names) > _PACK:
        raise _impossible(phrase("{place} must be a list of at most 104 cards.", place=place))
    return names


def _cards(names: object, place: Phrase, suits: int) -> tuple[Card, ...]:
    listed = _listed(names, place)
    try:
        return tuple(
            read_card(f"{str(name).strip()}S" if suits == 1 and is_rank(name) else name)
            for name in listed
        )
    except UnreadableError as error:
        raise error.at(place) from None


def _column(number: int, cards: tuple[Card, ...], hidden: object) -> Column:
    most = max(len(cards) - 1, 0)
    if type(hidden) is not int or not 0 <= hidden <= most:
        raise _impossible(
            phrase(
                "Column {column} can have from 0 to {most} face-down cards, not {hidden}.",
                column=number,
                most=most,
                hidden=quoted(hidden),
            )
        )
    return Column(cards[:hidden], cards[hidden:])


def _impossible(reason: Phrase) -> UnreadableError:
    return UnreadableError("bad_position", reason)
