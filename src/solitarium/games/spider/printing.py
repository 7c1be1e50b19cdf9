"""Positions and views as text, in the form that :mod:`~solitarium.games.spider.typed` reads."""

from collections.abc import Iterable, Iterator, Sequence

from solitarium.core.arguments import require_type
from solitarium.games.spider.cards import SUITS, SYMBOLS, UNKNOWN, Card
from solitarium.games.spider.moves import COLUMNS
from solitarium.games.spider.rules import Table, View

#: The words that start a line, in each language.
LABELS = {
    "suits": {"en": "Suits", "es": "Palos", "it": "Semi"},
    "stock": {"en": "Stock", "es": "Mazo", "it": "Riserva"},
    "deals": {"en": "Deals", "es": "Repartos", "it": "Distribuzioni"},
    "sets": {"en": "Sets", "es": "Conjuntos", "it": "Set"},
    "moves": {"en": "Moves", "es": "Movimientos", "it": "Mosse"},
}

_UNSEEN = str(UNKNOWN)


def write_text(table: Table, language: str = "en") -> str:
    """The position as text, unseen cards too. Cards before a ``|`` are face down."""
    require_type(table, Table)
    columns = _columns([(_faces(down), _faces(up)) for down, up in table.columns])
    if not table.unknown_cards:
        return _position(table.suits, columns, _faces(table.stock), (), language)
    if set(table.stock) == {UNKNOWN}:
        deals = f"{_label('deals', language)} {table.view.deals}"
        return _position(table.suits, (*columns, deals), [], table.sets, language)
    return _position(table.suits, columns, _faces(table.stock), table.sets, language)


def write_view(view: View) -> str:
    """What the player sees as text, with ``??`` for each unseen card."""
    stock = [_UNSEEN] * COLUMNS * view.deals
    return _position(view.suits, write_columns(view), stock, view.sets, "en")


def write_columns(view: View) -> Iterator[str]:
    """A line for each column that the player sees."""
    return _columns([([_UNSEEN] * hidden, _faces(cards)) for hidden, cards in view.columns])


def _position(
    suits: int, columns: Iterable[str], stock: list[str], sets: Sequence[str], language: str
) -> str:
    label = _label("stock", language)
    rows = [
        f"{'' if at else label:{len(label)}} {_row(stock[at : at + COLUMNS])}"
        for at in range(0, len(stock), COLUMNS)
    ]
    if sets:
        rows.append(" ".join((_label("sets", language), *(SYMBOLS[SUITS.index(s)] for s in sets))))
    return "\n".join((f"{_label('suits', language)} {suits}", *columns, *rows))


def _label(key: str, language: str) -> str:
    return f"{LABELS[key].get(language, LABELS[key]['en'])}:"


def _columns(columns: Sequence[tuple[list[str], list[str]]]) -> Iterator[str]:
    width = max(len(_row(down)) for down, _ in columns)
    for number, (down, up) in enumerate(columns, 1):
        before = f"{_row(down):{width}} {'|' if down else ' '} " if width else ""
        yield f"{number:2}: {before}{_row(up)}".rstrip()


def _faces(cards: Iterable[Card]) -> list[str]:
    return [card.face for card in cards]


def _row(faces: list[str]) -> str:
    return " ".join(f"{face:>3}" for face in faces)
