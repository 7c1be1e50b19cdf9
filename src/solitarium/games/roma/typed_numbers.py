"""A pile of numbers as a person types it: ``1-10 7 7 1/2 {4,5,6}``."""

import re

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase, quoted
from solitarium.games.roma.cards import DASHES
from solitarium.games.roma.deals import MAX_PILE

_ITEM = re.compile(r"\{[^{}]*\}|[^\s;{]+|\{")
_RANGE = re.compile(rf"([0-9]{{1,20}})[{DASHES}]([0-9]{{1,20}})")
_ONE_COMMA = re.compile(r"[0-9]+,[0-9]+")
_THOUSANDS = re.compile(r",0[0-9]")


def split_numbers(text: str) -> list[str]:
    """Each card's text. Spaces, semicolons and commas part them, and ``1-10`` is ten cards."""
    names: list[str] = []
    for item in _ITEM.findall(text):
        if item.startswith("{"):
            names.append(item)
        elif _ONE_COMMA.fullmatch(item.strip(",")) or _THOUSANDS.search(item):
            reason = phrase(
                "{text} could be one number or several. Write a fraction or digits alone, or put "
                "a space between the cards.",
                text=quoted(item),
            )
            raise UnreadableError("ambiguous_comma", reason)
        else:
            names += (name for part in item.split(",") if part for name in _expanded(part))
        if len(names) > MAX_PILE:
            reason = phrase("A deck has at most {limit} numbers.", limit=MAX_PILE)
            raise UnreadableError("bad_deck", reason)
    return names


def _expanded(name: str) -> list[str]:
    if (ends := _RANGE.fullmatch(name)) and int(ends[1]) <= int(ends[2]):
        return [str(number) for number in range(int(ends[1]), int(ends[2]) + 1)[: MAX_PILE + 1]]
    return [name]
