"""Cards with no game behind them, in the shape that the browser draws."""

from typing import Any

from solitarium.games.roma.deals import DEFAULT_LEVEL
from solitarium.games.roma.layout import Layout
from solitarium.games.roma.rules import Table, View


def view_of(layout: Layout) -> View:
    return Table(DEFAULT_LEVEL, (), (), 0, layout).view


def picture(layout: Layout) -> dict[str, Any]:
    """The cards, their lines and their faults, as in a game's ``table``."""
    table = view_of(layout).to_dict()
    return {part: table[part] for part in ("cards", "lines", "faults")}
