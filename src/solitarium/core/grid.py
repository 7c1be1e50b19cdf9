"""Rows of text as cells: in a Markdown table, or lined up with spaces."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

_Span = tuple[int, int]

_RULE = re.compile(r"(?=.*[|+])(?=.*(?:--|:-|-:|-\|-))[\s|:+-]*+")
_EMPTY_CELL = 3  # the fewest spaces between two words that can hold one


def is_rule(line: str) -> bool:
    """Whether this is a line drawn between rows, such as ``|---|---|``."""
    return not line.strip("|:+- \t") and bool(_RULE.fullmatch(line))


def without_bars(line: str) -> str:
    """A row of a Markdown table, with semicolons between its cells."""
    return re.sub(r"[\\`]", "", line.strip().removeprefix("|").removesuffix("|")).replace("|", ";")


def may_have_gaps(lines: Sequence[str]) -> bool:
    """Whether the spaces leave room for an empty cell anywhere."""
    indents = [len(line) - len(line.lstrip()) for line in lines]
    return max(indents) - min(indents) >= _EMPTY_CELL - 1 or any(
        re.search(rf"\s{{{_EMPTY_CELL}}}", line.strip()) for line in lines
    )


def lined_up(lines: Sequence[str], word: re.Pattern[str]) -> list[dict[int, str] | None]:
    """The words of each line by their column, or ``None`` where they fit no columns."""
    found = [{each.span(): each[0] for each in word.finditer(line)} for line in lines]
    spans = sorted({span for row in found for span in row})
    column = _evenly_spaced(spans) or dict(_overlapping(spans))

    def fit(left: _Span, right: _Span) -> bool:
        step = column[right] - column[left]
        return step == 1 or (step > 1 and right[0] - left[1] >= _EMPTY_CELL)

    return [
        {column[span]: name for span, name in row.items()}
        if all(fit(*pair) for pair in pairwise(row))
        else None
        for row in found
    ]


def _evenly_spaced(spans: list[_Span]) -> dict[_Span, int]:
    """Each span's column, if all their left edges or all their right edges are on one grid."""
    for side in (0, 1) if spans else ():
        first = min(span[side] for span in spans)
        pitch = math.gcd(*(span[side] - first for span in spans))
        if pitch > max(end - start for start, end in spans):
            return {span: (span[side] - first) // pitch for span in spans}
    return {}


def _overlapping(spans: list[_Span]) -> Iterator[tuple[_Span, int]]:
    """Each span with its column, where spans that lie one above another share a column."""
    column, edge = -1, 0
    for start, end in spans:
        column += start >= edge
        edge = max(edge, end)
        yield (start, end), column
