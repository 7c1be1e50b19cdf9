"""Deals as JSON data: ``{"level", "numbers", "operations", "equals"}``, and maybe ``"goal"``."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any

from solitarium.core.arguments import require_type
from solitarium.core.errors import UnreadableError
from solitarium.core.game import OWN_DECK
from solitarium.core.records import read_records
from solitarium.core.text import tidy
from solitarium.core.words import phrase, quoted
from solitarium.games.roma.cards import Card, Kind, read_card
from solitarium.games.roma.goals import SHEET_GOAL, read_goal
from solitarium.games.roma.rules import Table

DEFAULT_LEVEL = 1
MAX_LEVEL = 9999
MAX_PILE = 250

_PILES = {"numbers": Kind.NUMBER, "operations": Kind.OPERATION}


def write_deal(table: Table) -> dict[str, Any]:
    """The table's piles as JSON data, each from the top, and a short game's goal."""
    require_type(table, Table)
    return {
        **({} if table.level == OWN_DECK else {"level": table.level}),
        "numbers": [str(card) for card in table.numbers],
        "operations": [str(card) for card in table.operations],
        "equals": table.equals,
        **({} if table.goal == SHEET_GOAL else {"goal": table.goal}),
    }


def read_deal(record: object) -> Table:
    """The table that JSON data describes, with any cards. Raises ``UnreadableError``."""
    if not isinstance(record, Mapping):
        raise _not_a_deal()
    fields = {"level": DEFAULT_LEVEL, **{str(key).lower(): item for key, item in record.items()}}
    require(fields, *_PILES, "equals")
    return Table(
        whole_number(fields["level"], "level", 1, MAX_LEVEL),
        _pile(fields["numbers"], "numbers"),
        _pile(fields["operations"], "operations"),
        whole_number(fields["equals"], "equals", 0, MAX_PILE),
        goal=read_goal(fields.get("goal", SHEET_GOAL)),
    )


def pasted_record(text: str) -> dict[str, Any]:
    """The JSON data of the one deal in some text."""
    records = list(islice(read_records([tidy(text)]), 2))
    if len(records) != 1:
        raise _not_a_deal()
    return records[0].read()


def require(fields: Mapping[str, object], *keys: str) -> None:
    """Refuse a record that lacks one of the keys."""
    for key in keys:
        if key not in fields:
            raise UnreadableError("bad_deal", phrase("{key} is missing.", key=quoted(key)))


def whole_number(source: object, key: str, least: int, most: int) -> int:
    """The value of a field that counts something. It may be in quotes, as the cards are."""
    if isinstance(source, str) and re.fullmatch(r"[0-9]{1,9}", source.strip()):
        source = int(source)
    if type(source) is not int or not least <= source <= most:
        raise UnreadableError(
            "bad_deal",
            phrase(
                "{key} must be a whole number from {least} to {most}.",
                key=quoted(key),
                least=least,
                most=most,
            ),
        )
    return source


def _pile(names: object, key: str) -> tuple[Card, ...]:
    if not isinstance(names, list | tuple) or len(names) > MAX_PILE:
        raise UnreadableError(
            "bad_deal",
            phrase(
                "{key} must be a list of at most {limit} cards.", key=quoted(key), limit=MAX_PILE
            ),
        )
    cards = []
    for place, name in enumerate(names, 1):
        try:
            cards.append(read_card(name))
            if cards[-1].kind is not _PILES[key]:
                raise UnreadableError(
                    "wrong_pile", phrase("{card} does not belong in this pile.", card=quoted(name))
                )
        except UnreadableError as error:
            raise error.at(phrase("Card {place} of {key}", place=place, key=quoted(key))) from None
    return tuple(cards)


def _not_a_deal() -> UnreadableError:
    return UnreadableError(
        "bad_deal", phrase("A deal is a JSON object with numbers, operations and equals.")
    )
