"""Positions as JSON data: ``{"suits", "columns", "hidden", "stock", "deals", "sets"}``."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from solitarium.core.arguments import require_type
from solitarium.core.errors import UnreadableError
from solitarium.core.game import check_level
from solitarium.core.words import Phrase, phrase, quoted
from solitarium.games.spider.cards import (
    LEVEL_SUITS,
    SETS,
    SUITS,
    UNKNOWN,
    Card,
    is_unknown,
    plain_name,
    read_card,
    with_suit,
)
from solitarium.games.spider.moves import COLUMNS
from solitarium.games.spider.pack import (
    PACK,
    Piles,
    fewest_suits,
    finished_sets,
    place_of,
    wrong_sets,
)
from solitarium.games.spider.rules import Column, Table, settled, with_cards

MAX_STOCK = 50
_SOLVITAIRE_PILES = "tableau piles"
_SOLVITAIRE_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}


def write_position(table: Table) -> dict[str, Any]:
    """The position as JSON data, unseen cards too."""
    require_type(table, Table)
    return {
        "suits": table.suits,
        "columns": [[str(card) for card in down + up] for down, up in table.columns],
        "hidden": [len(column.face_down) for column in table.columns],
        "stock": [str(card) for card in table.stock],
    } | ({"sets": list(table.sets)} if table.unknown_cards else {})


def read_position(record: object) -> Table:
    """The table that JSON data describes. Raises ``UnreadableError`` if there can be no such.

    ``??`` is a face-down or stock card that is not known.
    """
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
    if record.get("deals") is not None:
        stock = _stock_of_deals(_count(record["deals"]), stock)
    if record.get("hidden") is not None:
        hidden = list(map(_count, _one_for_each_column(record, "hidden")))
    elif any(UNKNOWN in pile for pile in piles):
        hidden = [to_last_unknown(pile) for pile in piles]
    else:
        hidden = [max(len(pile) - 1, 0) for pile in piles]
    columns = tuple(map(_column, range(1, COLUMNS + 1), piles, hidden))
    sets = _sets(_count(record.get("sets")), (*piles, stock), suits)
    return with_cards(settled(suits, columns, stock, sets))


def to_last_unknown(cards: Sequence[Card]) -> int:
    """How many cards of a column must be face down, as an unknown one is."""
    return max((depth for depth, card in enumerate(cards, 1) if card == UNKNOWN), default=0)


def not_sets(given: object) -> UnreadableError:
    return _impossible(
        phrase("{sets} does not name finished sets. Give a suit for each.", sets=quoted(given))
    )


def _stock_of_deals(deals: object, stock: tuple[Card, ...]) -> tuple[Card, ...]:
    if type(deals) is not int or not 0 <= deals <= MAX_STOCK // COLUMNS:
        raise _impossible(
            phrase("The deals left run from 0 to 5, not {deals}.", deals=quoted(deals))
        )
    if stock and len(stock) != deals * COLUMNS:
        raise _impossible(
            phrase(
                "The deals left are given as {deals}, but the stock holds {count} cards. "
                "Write ?? for each that is not known.",
                deals=deals,
                count=len(stock),
            )
        )
    return stock or (UNKNOWN,) * COLUMNS * deals


def _sets(given: object, piles: Piles, suits: int) -> tuple[str, ...]:
    """A position may name its finished sets, or count them, or leave them to be worked out."""
    if given is None or type(given) is int:
        sets = finished_sets(piles, suits)
        if given not in (None, len(sets)):
            raise wrong_sets(given, sum(map(len, piles)))
        return sets
    if not isinstance(given, list | tuple) or len(given) > SETS:
        raise not_sets(given)
    named = [plain_name(str(suit)) for suit in given]
    if not set(named) <= set(SUITS):
        raise not_sets(given)
    return finished_sets(piles, suits, named)


def _from_solvitaire(record: Mapping[str, Any]) -> dict[str, Any]:
    """Solvitaire writes a face-down card's suit in lower case, and deals its stock from the end."""

    def renamed(names: object, place: Phrase) -> list[str]:
        listed = (str(name).strip() for name in _listed(names, place))
        return [_SOLVITAIRE_RANKS.get(name[:-1], name[:-1]) + name[-1:] for name in listed]

    columns, hidden = [], []
    for number, pile in enumerate(_one_for_each_column(record, _SOLVITAIRE_PILES), 1):
        columns.append(renamed(pile, phrase("Column {column}", column=number)))
        is_down = [_card(name).suit.lower() == name[-1] for name in columns[-1]]
        hidden.append(sum(takewhile(bool, is_down)))
        if sum(is_down) > hidden[-1]:
            raise _impossible(
                phrase("Column {column} has a face-down card on a face-up one.", column=number)
            )
    stock = renamed(_stock(record), phrase("The stock"))[::-1]
    suits = record.get("suits") or fewest_suits(
        _card(name) for pile in (*columns, stock) for name in pile
    )
    return {**record, "suits": suits, "columns": columns, "hidden": hidden, "stock": stock}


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
    if not isinstance(names, list | tuple) or len(names) > PACK:
        raise _impossible(phrase("{place} must be a list of at most 104 cards.", place=place))
    return names


def _cards(names: object, place: Phrase, suits: int) -> tuple[Card, ...]:
    listed = _listed(names, place)
    try:
        return tuple(_card(with_suit(name, suits)) for name in listed)
    except UnreadableError as error:
        raise error.at(place) from None


def _card(name: object) -> Card:
    return UNKNOWN if is_unknown(name) else read_card(name)


def _column(number: int, cards: tuple[Card, ...], hidden: object) -> Column:
    most, depth = max(len(cards) - 1, 0), to_last_unknown(cards)
    if depth > most or (type(hidden) is int and 0 <= hidden < depth):
        reason = phrase("A face-up card must be named.", column=number, depth=depth)
        raise UnreadableError("unknown_face_up", reason).at(place_of(number, depth))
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
