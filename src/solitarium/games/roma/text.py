"""Reading a table as people write it, in a text editor or a spreadsheet."""

import csv
import math
import re
from collections.abc import Iterator
from itertools import dropwhile, pairwise

from solitarium.core.errors import UnreadableError
from solitarium.core.text import tidy
from solitarium.core.words import phrase, quoted
from solitarium.games.roma.cards import Card, read_card, read_value
from solitarium.games.roma.layout import REACH, Cell, Layout

MAX_TABLE_LENGTH = 200_000  #: in characters
MAX_SIDE = 2 * REACH + 1

#: Lines of the text, or rows of cells, by the number of the line.
_Lines = dict[int, str]
_Rows = dict[int, list[str]]

_TOKEN = re.compile(r"\S+")
_ANY_TOKEN = re.compile(r'[^\s,;"]+')
_WORD = re.compile(r"[^\W\d_¼-¾⅐-⅞]{2}")
_CARD_AFTER_EMPTY_CELL = re.compile(r"[,;\t]{2}([0-9]{1,2}|[-+*/^])([,;\t]|$)")
_DECIMAL_TAILS = ("5", "25", "75")


def read_table(text: str) -> Layout:
    """The cards of a table written with a row on each line. Its first cell is 0,0.

    Raises ``UnreadableError``, which names the line at fault.
    """
    if len(text) > MAX_TABLE_LENGTH:
        raise UnreadableError(
            "table_too_large",
            phrase("A table's text has at most {limit} characters.", limit=MAX_TABLE_LENGTH),
        )
    cards = {}
    for row, (number, names) in enumerate(_rows(_body(text)).items()):
        for column, name in enumerate(names):
            if name not in ("", "."):
                try:
                    cards[Cell(row, column)] = _card(name, max(row, column))
                except UnreadableError as error:
                    place = phrase("Line {line}, cell {cell}", line=number, cell=column + 1)
                    raise error.at(place) from None
    return Layout(cards)


def _body(text: str) -> _Lines:
    """The lines that are rows. A blank line is none, but a spreadsheet's empty row is one."""
    lines = [
        (number, line)
        for number, line in enumerate(tidy(text).split("\n"), 1)
        if (line.strip() or "\t\t" in line) and not line.startswith("```")
    ]
    if lines and _is_title(lines[0][1]):
        lines = list(dropwhile(lambda line: _is_title(line[1]) or _is_bare(line[1]), lines))
    if not any(line.strip() for _, line in lines):
        raise UnreadableError(
            "no_table", phrase("There is no table here. Write a row of cards on each line.")
        )
    return dict(lines)


def _is_bare(line: str) -> bool:
    return not _ANY_TOKEN.search(line)


def _is_title(line: str) -> bool:
    """A row with a mistyped card must not pass for a title, or it would be dropped unnoticed."""
    tokens = _ANY_TOKEN.findall(line)
    words = [token for token in tokens if _WORD.search(token)]
    if tokens and not tokens[0].strip("#"):
        return True
    if not words or "=" in tokens or "." in tokens or _CARD_AFTER_EMPTY_CELL.search(line):
        return False
    return bool(_WORD.search(tokens[0])) or 2 * len(words) >= len(tokens)


def _rows(lines: _Lines) -> _Rows:
    if any("\t" in line.rstrip() for line in lines.values()):
        rows = _split(lines, "\t")
        if not any(" " in name for names in rows.values() for name in names):
            return rows
    lines = {number: line for number, line in lines.items() if line.strip()}
    if any(";" in line for line in lines.values()):
        return _split(lines, ";")
    if any(_parts_cells_with_commas(line) for line in lines.values()):
        rows = _split(lines, ",")
        _check_decimal_commas(lines, rows)
        return rows
    return _spaced({number: line.expandtabs() for number, line in lines.items()})


def _split(lines: _Lines, delimiter: str) -> _Rows:
    rows = {}
    for number, line in lines.items():
        try:
            names = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            names = [line]  # refused later, as no card
        rows[number] = [name.strip() for name in names]
    return rows


def _parts_cells_with_commas(line: str) -> bool:
    """Whether a line has a comma that cannot be part of a card."""
    tokens = re.sub(r"\{[^{}]*\}", "", line).split()
    return any("," in token and not re.fullmatch(r"[0-9]+,[0-9]+[mM]?", token) for token in tokens)


def _check_decimal_commas(lines: _Lines, rows: _Rows) -> None:
    """Between commas, ``0,5`` is two cells. Stop where it was more likely meant as one."""
    narrowest = min(map(len, rows.values()))
    for number, names in rows.items():
        for whole, tail in pairwise(names):
            if (
                tail in _DECIMAL_TAILS
                and (whole == "0" or (whole.isdigit() and len(names) > narrowest))
                and f"{whole},{tail}" in lines[number]
            ):
                raise UnreadableError(
                    "ambiguous_comma",
                    phrase(
                        "On line {line}, {text} could be one number or two cells. "
                        "Write a fraction, or part the cells with semicolons.",
                        line=number,
                        text=quoted(f"{whole},{tail}"),
                    ),
                )


def _spaced(lines: _Lines) -> _Rows:
    """Cells parted by spaces. With no dots, empty cells show only in how the cards line up."""
    rows = {number: line.split() for number, line in lines.items()}
    if len(rows) == 1 or any("." in names for names in rows.values()):
        return rows
    spans = {number: [t.span() for t in _TOKEN.finditer(line)] for number, line in lines.items()}
    every_span = sorted({span for row in spans.values() for span in row})
    column_of = _evenly_spaced(every_span) or dict(_overlapping(every_span))
    for number, names in rows.items():
        cells = {column_of[span]: name for span, name in zip(spans[number], names, strict=True)}
        if len(cells) < len(names):
            return _flush_left(lines, number)
        # One cell past the edge is enough to have the row refused.
        cells = {min(column, MAX_SIDE): name for column, name in cells.items()}
        rows[number] = [cells.get(column, "") for column in range(max(cells) + 1)]
    return rows


def _evenly_spaced(spans: list[tuple[int, int]]) -> dict[tuple[int, int], int]:
    """Each span's column, if all their left edges or all their right edges are on one grid."""
    for side in (0, 1):
        first = min(span[side] for span in spans)
        pitch = math.gcd(*(span[side] - first for span in spans))
        if pitch > max(end - start for start, end in spans):
            return {span: (span[side] - first) // pitch for span in spans}
    return {}


def _overlapping(spans: list[tuple[int, int]]) -> Iterator[tuple[tuple[int, int], int]]:
    """Each span with its column, where spans that lie one above another share a column."""
    column, edge = -1, 0
    for start, end in spans:
        column += start >= edge
        edge = max(edge, end)
        yield (start, end), column


def _flush_left(lines: _Lines, crooked: int) -> _Rows:
    """Rows that do not line up can still be read, if no gap in them could be an empty cell."""
    rows = {number: line.split() for number, line in lines.items()}
    if len({len(names) for names in rows.values()}) > 1 and any(
        line.rstrip() != " ".join(rows[number]) for number, line in lines.items()
    ):
        raise UnreadableError(
            "ambiguous_columns",
            phrase(
                "The cards on line {line} do not line up with the others. "
                "Write a dot for each empty cell.",
                line=crooked,
            ),
        )
    return rows


def _card(name: str, distance: int) -> Card:
    if distance >= MAX_SIDE:
        raise UnreadableError(
            "table_too_large",
            phrase("A table has at most {limit} rows and {limit} columns.", limit=MAX_SIDE),
        )
    # A spreadsheet takes a sign for the start of a formula, unless it is typed as '= or ="=".
    name = re.sub(r"""^'(.+)$|^="(.+)"$""", r"\1\2", name)
    if name.startswith("{"):
        raise UnreadableError(
            "unchosen_value", phrase("Write a multi-value card as its value and an m, such as 5m.")
        )
    if name[-1] in "mM" and name[0].isnumeric():
        value = read_value(name[:-1].strip())
        return Card(value, (value,))
    return read_card(name)
