"""Reading a table as people write it, in a text editor or a spreadsheet."""

import csv
import re
import textwrap
from itertools import accumulate, dropwhile, pairwise

from solitarium.core.errors import UnreadableError
from solitarium.core.grid import is_rule, lined_up, may_have_gaps, without_bars
from solitarium.core.text import tidy
from solitarium.core.words import phrase, quoted
from solitarium.games.roma.cards import Card, read_card, read_value
from solitarium.games.roma.layout import REACH, Cell, Layout, full_blocks

MAX_TABLE_LENGTH = 200_000  #: in characters
MAX_SIDE = 2 * REACH + 1

#: Lines of the text, or rows of cells, by the number of the line.
_Lines = dict[int, str]
_Rows = dict[int, list[str]]

_EMPTY = ("", ".")
_TOKEN = re.compile(r"\S+")
_ANY_TOKEN = re.compile(r'[^\s,;"|]+')
_WORD = re.compile(r"[^\W\d_¼-¾⅐-⅞]{2}")
_CARD_AFTER_EMPTY_CELL = re.compile(r"[,;\t]{2}([0-9]{1,2}|[-+*/^])([,;\t]|$)")
_UNSPACED = re.compile(r"[0-9¼-¾][mM]?(?:=|(?:[-−–+*×x·÷:^]|\*\*)[0-9¼-¾])|=[0-9¼-¾]")
_UNSPACED_CARD = r"(?:[0-9]*[¼-¾⅐-⅞]|[0-9]+(?:[{bar}.,][0-9]+)?)[mM]?|\*\*|\S"
_HEADING = re.compile(r"|(?:0;)?1;2;3(?:;[0-9]+)*|0;1;2|A;B(?:;[A-Z])*", re.IGNORECASE)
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
    lines = dict(enumerate(tidy(text).split("\n"), 1))
    rows, cards = _rows(_body(lines)), {}
    for row, (number, names) in zip(_row_numbers(rows, lines), rows.items(), strict=True):
        for column, name in enumerate(names):
            if name not in _EMPTY:
                try:
                    cards[Cell(row, column)] = _card(name, max(row, column))
                except UnreadableError as error:
                    place = phrase("Line {line}, cell {cell}", line=number, cell=column + 1)
                    raise error.at(place) from None
    return Layout(cards)


def _row_numbers(rows: _Rows, lines: _Lines) -> list[int]:
    """A blank line is an empty row, unless the whole text is double-spaced."""
    blanks = [
        sum(not lines[number].strip() for number in range(above + 1, below))
        for above, below in pairwise(rows)
    ]
    with_blanks = list(accumulate((count + 1 for count in blanks), initial=0))
    if not all(blanks):
        return with_blanks
    filled = {
        (row, column)
        for row, names in enumerate(rows.values())
        for column, name in enumerate(names)
        if name not in _EMPTY
    }
    blanks_part_rows = any(full_blocks(filled)) and with_blanks[-1] < MAX_SIDE
    return with_blanks if blanks_part_rows else list(range(len(rows)))


def _body(text: _Lines) -> _Lines:
    """The lines that hold cells, or a spreadsheet's bare separators."""
    lines = [
        (number, without_bars(line) if "|" in line else line)
        for number, line in text.items()
        if (line.strip() or "\t\t" in line)
        and not (line.startswith("```") or is_rule(line))
        and not _is_markdown_heading(line, text.get(number + 1, ""))
    ]
    if lines and _is_title(lines[0][1]):
        lines = list(dropwhile(lambda line: _is_title(line[1]) or _is_bare(line[1]), lines))
    if not any(line.strip() for _, line in lines):
        raise UnreadableError(
            "no_table", phrase("There is no table here. Write a row of cards on each line.")
        )
    return dict(lines)


def _is_markdown_heading(line: str, below: str) -> bool:
    """Markdown needs a heading: it may be empty, count the columns, or be the first row."""
    cells = re.sub(r"\s", "", without_bars(line)).strip(";")
    return is_rule(below) and "|" in below and bool(_HEADING.fullmatch(cells))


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
    if any(map(_UNSPACED.search, lines.values())):
        return _unspaced(lines)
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
    """Cells parted by spaces. Where there are no dots, empty cells show in how cards line up."""
    rows = {number: line.split() for number, line in lines.items()}
    if len(rows) == 1 or not may_have_gaps(list(lines.values())):
        return rows
    placed = dict(zip(lines, lined_up(list(lines.values()), _TOKEN), strict=True))
    by_place = {number: _filled_out(cells) for number, cells in placed.items() if cells}
    crooked = [number for number in rows if number not in by_place]
    if dotted := [number for number, names in rows.items() if "." in names]:
        return rows if crooked or any(by_place[n] != rows[n] for n in dotted) else by_place
    if not crooked:
        return by_place
    if len({len(names) for names in rows.values()}) > 1:
        raise _not_lined_up(crooked[-1])
    return rows


def _filled_out(cells: dict[int, str]) -> list[str]:
    # One cell past the edge is enough to have the row refused.
    cells = {min(column, MAX_SIDE): name for column, name in cells.items()}
    return [cells.get(column, "") for column in range(max(cells) + 1)]


def _unspaced(lines: _Lines) -> _Rows:
    """Rows such as ``2+3=5``. There ``/`` divides, unless the table has another sign for that."""
    has_sign = any("÷" in line or ":" in line for line in lines.values())
    card = re.compile(_UNSPACED_CARD.format(bar="/" * has_sign))
    rows = {number: card.findall(line) for number, line in lines.items()}
    if len(rows) == 1:
        return rows
    texts = textwrap.dedent("\n".join(lines.values())).split("\n")
    has_spaces = any(re.search(r"\s", line.rstrip()) for line in texts)
    for (number, names), line in zip(rows.items(), texts, strict=True):
        # A space can be an empty cell only where each card is one character wide.
        is_loose = any(len(name) > 1 for name in names) or re.search(
            r"\d [^\d\s.]|[^\d\s.] \d", line
        )
        may_be_two_cards = "=" not in line and re.search(r"\d\.\d", line)
        if (has_spaces and is_loose) or may_be_two_cards:
            raise _not_lined_up(number)
        if has_spaces:
            rows[number] = [character.strip() for character in line]
    return rows


def _not_lined_up(line: int) -> UnreadableError:
    return UnreadableError(
        "ambiguous_columns",
        phrase(
            "The cards on line {line} do not line up with the others. "
            "Put a space between cells, and a dot in each empty one.",
            line=line,
        ),
    )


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
