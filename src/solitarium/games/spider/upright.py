"""Typed tables whose columns stand upright, as on a screen, so that each line is a row."""

import re
from collections.abc import Sequence
from itertools import pairwise

from solitarium.core.errors import UnreadableError
from solitarium.core.grid import lined_up, may_have_gaps
from solitarium.core.words import phrase
from solitarium.games.spider.moves import COLUMNS

#: What stands for no card.
NO_CARDS = frozenset("-–—.")
#: The numbers 1 to 10 in a row, above the columns.
HEADING = re.compile(
    r'[\s,;"]*+'
    + r'[\s,;"]++'.join(rf"(?:col[a-z]*+\.?\s*+)?{n}" for n in range(1, COLUMNS + 1))
    + r'[\s,;"]*+',
    re.IGNORECASE,
)

_WORD = re.compile(r'(?i:col[a-z]*+\.? )?[^\s,;"]+(?: [♠♥♦♣])?')
_DELIMITER = re.compile(r"[,;\t]")
_FRESH_DEAL = [5] * 6 + [6] * 4
_MOST_ROWS, _LONGEST_ROW = 105, 500

_Row = dict[int, str]


def upright_columns(lines: Sequence[str]) -> list[list[str]] | None:
    """The cards of each column, from the top. ``None`` if each line is a column instead.

    Raises ``UnreadableError`` where it could be either, or where a card's column is not clear.
    """
    has_heading = bool(HEADING.fullmatch(lines[0]))
    if len(lines) > _MOST_ROWS or any(len(x) > _LONGEST_ROW or "|" in x or "{" in x for x in lines):
        if has_heading:
            raise _not_lined_up()
        return None
    lines = [re.sub("[\ufe0e\ufe0f]", "", line) for line in lines]
    cells, is_clear = _cells(lines)
    width = max(max(row, default=0) for row in cells) + 1
    rows = [
        {at: name.replace(" ", "") for at, name in row.items() if name and name not in NO_CARDS}
        for row in cells[has_heading:]
    ]
    columns = [[row[at] for row in rows if at in row] for at in range(COLUMNS)]
    hangs_from_top = all(below.keys() <= above.keys() for above, below in pairwise(rows))
    has_gaps = any(max(row) >= len(row) for row in rows if row)
    if not has_heading:
        has_inner_gaps = any(max(row) - min(row) >= len(row) for row in rows if row)
        if width == COLUMNS:
            may_be_upright = hangs_from_top or has_inner_gaps
        else:
            may_be_upright = width < COLUMNS and hangs_from_top and (has_gaps or not is_clear)
            may_be_upright &= may_have_gaps(lines) or bool(_DELIMITER.search(lines[0]))
        if not may_be_upright or not all(rows):
            return None
        if len(rows) == COLUMNS and not has_gaps:
            raise UnreadableError(
                "ambiguous_columns",
                phrase(
                    "Each line could be a column, or a row of upright columns. Start each line "
                    "with its column's number, as in “3:”, or write 1 to 10 above the columns."
                ),
            )
    if width == COLUMNS and hangs_from_top and (is_clear or is_fresh_deal(columns)):
        return columns
    raise _not_lined_up()


def _not_lined_up() -> UnreadableError:
    return UnreadableError(
        "ambiguous_columns",
        phrase(
            "The cards do not line up in ten upright columns. Write 1 to 10 above them, "
            "start each at the top, and write “-” where a row has no card."
        ),
    )


def is_fresh_deal(columns: Sequence[Sequence[object]]) -> bool:
    """Whether the columns are as long as in a game that has not begun."""
    return sorted(map(len, columns)) == _FRESH_DEAL


def _cells(lines: list[str]) -> tuple[list[_Row], bool]:
    """Each line's cells by their column, and whether its layout leaves no doubt of that."""
    parted = [
        [cell.strip().strip('"').strip() for cell in _DELIMITER.split(line)] for line in lines
    ]
    if all(not cell or _WORD.fullmatch(cell) for row in parted for cell in row):
        return [
            {at: cell for at, cell in enumerate(row) if cell or at < COLUMNS} for row in parted
        ], True
    spaced = [line.expandtabs() for line in lines]
    flush_left = [dict(enumerate(_WORD.findall(line))) for line in spaced]
    placed = [row for row in lined_up(spaced, _WORD) if row is not None]
    if len(placed) == len(lines) and (may_have_gaps(spaced) or placed == flush_left):
        return placed, True
    return flush_left, all(len(row) == COLUMNS for row in flush_left)
