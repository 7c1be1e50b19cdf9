"""What the player sees, as pixels. Every picture has one size, as a video needs."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from solitarium.games.spider.cards import KING, Card
from solitarium.games.spider.drawing import FAN_DOWN, FAN_STOCK, FAN_UP, GAP, HEIGHT, PITCH, WIDTH
from solitarium.games.spider.rules import View

_SIZE = (656, 560)
_MARGIN = 12
_FELT, _SPACE, _BACK = "#1d6b48", "#185a3c", "#35589e"
_SMOOTHING = 4  # a card is drawn this many times too large, and then reduced

# Pillow's own font has no suits. Each is discs (x, y, radius) and polygons, in a square of side 10.
_STEM = ((5, 5), (6.5, 10), (3.5, 10))
_PIPS: dict[str, tuple[list[tuple[float, ...]], list[tuple[tuple[float, float], ...]]]] = {
    "S": ([(2.9, 5.9, 2.3), (7.1, 5.9, 2.3)], [((5, 0), (8.8, 4.3), (5, 7), (1.2, 4.3)), _STEM]),
    "H": ([(2.7, 3, 2.5), (7.3, 3, 2.5)], [((5, 10), (9.3, 4.5), (5, 2.5), (0.7, 4.5))]),
    "D": ([], [((5, 0), (9, 5), (5, 10), (1, 5))]),
    "C": ([(5, 2.4, 2.3), (2.5, 5.9, 2.3), (7.5, 5.9, 2.3), (5, 5, 1)], [_STEM]),
}


def picture(view: View) -> NDArray[np.uint8]:
    """The stock and the finished sets along the top, and the columns below, in rows of RGB."""
    image = Image.new("RGB", _SIZE, _FELT)
    for deal in range(view.deals):
        _lay(image, _BACK, _MARGIN + deal * FAN_STOCK, GAP)
    for place, suit in enumerate(view.sets, 2):
        _lay(image, Card(KING, suit), _MARGIN + place * PITCH, GAP)
    top = HEIGHT + 3 * GAP
    for place, (hidden, cards) in enumerate(view.columns):
        x, first = _MARGIN + place * PITCH, top + hidden * FAN_DOWN
        fan = min(FAN_UP, (_SIZE[1] - GAP - HEIGHT - first) / max(len(cards) - 1, 1))
        _lay(image, _SPACE, x, top)
        for depth in range(hidden):
            _lay(image, _BACK, x, top + depth * FAN_DOWN)
        for depth, card in enumerate(cards):
            _lay(image, card, x, first + round(depth * fan))
    return np.array(image)


def _lay(image: Image.Image, card: Card | str, x: int, y: int) -> None:
    image.paste(_drawn(card), (x, y), _drawn(card))


@cache
def _drawn(card: Card | str) -> Image.Image:
    """A card's face, or its shape in a plain colour."""
    unit = _SMOOTHING
    image = Image.new("RGBA", (WIDTH * unit, HEIGHT * unit))
    pen, fill = ImageDraw.Draw(image), card if isinstance(card, str) else "#fffdf7"
    pen.rounded_rectangle(
        (0, 0, image.width - 1, image.height - 1), 5 * unit, fill, "#12301f", unit
    )
    if isinstance(card, Card):
        ink, font = "#c0202a" if card.is_red else "#1a1a1a", ImageFont.load_default(17 * unit)
        pen.text((5 * unit, 0), card.face[:-1], ink, font, stroke_width=1)
        discs, polygons = _PIPS[card.suit]
        for left, top, scale in (
            (37 * unit, 4 * unit, 1.4 * unit),
            (12 * unit, 33 * unit, 3.2 * unit),
        ):
            for x, y, radius in discs:
                pen.circle((left + x * scale, top + y * scale), radius * scale, ink)
            for points in polygons:
                pen.polygon([(left + x * scale, top + y * scale) for x, y in points], ink)
    return image.reduce(unit)
