"""What the rules and the print-outs need: pictures judged by the real checker, and the levels."""

import json

from django import template

from solitarium.games.roma.cards import Card, Face, read_card, read_value
from solitarium.games.roma.drawing import printed
from solitarium.games.roma.layout import Cell, Layout
from solitarium.web.http.api import say
from solitarium.web.play.rules import games
from solitarium.web.roma.pictures import picture

register = template.Library()


@register.simple_tag
def layout(rows: str, *, judged: bool = True) -> str:
    """A picture's data. ``|`` parts the rows, and ``5{4,5,6}`` is a multivalor standing for 5."""
    cards = Layout(
        (Cell(row, column), _card(name))
        for row, names in enumerate(rows.split("|"))
        for column, name in enumerate(names.split())
        if name != "."
    )
    drawn = picture(cards)
    return json.dumps(drawn if judged else {**drawn, "lines": [], "faults": []})


@register.simple_tag
def levels() -> dict[int, str]:
    """The name of each deck on this site."""
    return {level: say(name) for level, name in games()["roma"].levels.items()}


@register.filter
def face(value: Face) -> str:
    """A value as it is printed on a card."""
    return printed(value)


def _card(name: str) -> Card:
    value, brace, choices = name.partition("{")
    return read_card(brace + choices).standing_for(read_value(value)) if brace else read_card(name)
