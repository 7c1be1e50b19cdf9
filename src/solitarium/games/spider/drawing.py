"""What the player sees, as an SVG picture for notebooks."""

from collections.abc import Iterator

from solitarium.games.spider.cards import KING, Card
from solitarium.games.spider.moves import COLUMNS
from solitarium.games.spider.rules import View

WIDTH, HEIGHT, GAP = 56, 78, 8
PITCH = WIDTH + GAP
FAN_DOWN, FAN_UP, FAN_STOCK = 7, 21, 12


def draw(view: View) -> str:
    """The stock and the finished sets along the top, and the columns below."""
    shapes = [_back(GAP + deal * FAN_STOCK, GAP) for deal in range(view.deals)]
    shapes += (
        _face(GAP + place * PITCH, GAP, Card(KING, suit)) for place, suit in enumerate(view.sets, 2)
    )
    top = HEIGHT + 3 * GAP
    for place, (hidden, cards) in enumerate(view.columns):
        shapes += _column(GAP + place * PITCH, top, hidden, cards)
    fan = max(hidden * FAN_DOWN + len(cards) * FAN_UP for hidden, cards in view.columns)
    width, height = GAP + COLUMNS * PITCH, top + fan + HEIGHT + GAP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" font-family="sans-serif" role="img"><title>Spider</title>'
        f'<rect width="{width}" height="{height}" rx="8" fill="#1d6b48"/>{"".join(shapes)}</svg>'
    )


def _column(x: int, y: int, hidden: int, cards: tuple[Card, ...]) -> Iterator[str]:
    yield _outline(x, y, "#185a3c")
    for depth in range(hidden):
        yield _back(x, y + depth * FAN_DOWN)
    for depth, card in enumerate(cards):
        yield _face(x, y + hidden * FAN_DOWN + depth * FAN_UP, card)


def _back(x: int, y: int) -> str:
    return _outline(x, y, "#35589e")


def _face(x: int, y: int, card: Card) -> str:
    ink = "#c0202a" if card.is_red else "#1a1a1a"
    return (
        f'{_outline(x, y, "#fffdf7")}<g fill="{ink}">'
        f'<text x="{x + 5}" y="{y + 17}" font-size="16" font-weight="bold">{card.face}</text>'
        f'<text x="{x + WIDTH // 2}" y="{y + 62}" font-size="36" text-anchor="middle">'
        f"{card.face[-1]}</text></g>"
    )


def _outline(x: int, y: int, fill: str) -> str:
    return (
        f'<rect x="{x}" y="{y}" width="{WIDTH}" height="{HEIGHT}" rx="5" fill="{fill}" '
        'stroke="#12301f"/>'
    )
