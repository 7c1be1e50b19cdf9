"""Cards on a table as an SVG picture, for notebooks."""

from collections.abc import Iterable

from solitarium.games.roma.cards import Card, Face, Kind

_PITCH = 44
_MARGIN = 12
_FILLS = {Kind.NUMBER: "#fffdf6", Kind.OPERATION: "#d9ecff", Kind.EQUALS: "#ffe7ad"}
_PRINTED = {"-": "−", "*": "×", "/": "÷"}


def printed(face: Face) -> str:
    """A face as it is printed on a card."""
    return _PRINTED.get(str(face), str(face))


def draw(cards: Iterable[tuple[tuple[int, int], Card]]) -> str:
    """The cards on felt, each in its cell."""
    cells = dict(cards)
    rows, columns = zip(*cells or [(0, 0)], strict=True)
    top, left = min(rows), min(columns)
    width = (max(columns) - left + 1) * _PITCH + 2 * _MARGIN
    height = (max(rows) - top + 1) * _PITCH + 2 * _MARGIN
    pictures = "".join(
        _card(card, _MARGIN + (column - left) * _PITCH, _MARGIN + (row - top) * _PITCH)
        for (row, column), card in cells.items()
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">'
        f'<rect width="{width}" height="{height}" rx="8" fill="#1f6b4a"/>{pictures}</svg>'
    )


def _card(card: Card, x: int, y: int) -> str:
    choices = _text(" ".join(map(str, card.choices)), 38, 8) if card.choices else ""
    return (
        f'<g transform="translate({x} {y})" fill="#1c2430">'
        f'<rect x="2" y="2" width="40" height="40" rx="5" fill="{_FILLS[card.kind]}"/>'
        f"{_text(printed(card.value), 26 if choices else 29, 20)}{choices}</g>"
    )


def _text(text: str, y: int, largest: int) -> str:
    return f'<text x="22" y="{y}" font-size="{min(largest, 60 / len(text)):.3g}">{text}</text>'
