"""Positions as people type them, with a line for each column::

Suits: 2
 1: 3♠ A♥ K♠ | 8♠ 7♥
 …
10: {JH, TH, 9H}
Stock: 7♥ 2♠ …
Moves: 3-7x2 deal
"""

import itertools
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from solitarium.core.errors import UnreadableError
from solitarium.core.records import MAX_RECORD_LENGTH, Record, on_line, read_records, too_long
from solitarium.core.text import split_lines, tidy
from solitarium.core.words import Phrase, phrase, quoted
from solitarium.games.spider.cards import KING, LEVEL_SUITS, SETS, Card, missing_sets
from solitarium.games.spider.moves import COLUMNS, split_moves
from solitarium.games.spider.positions import read_position
from solitarium.games.spider.printing import LABELS
from solitarium.games.spider.rules import Table
from solitarium.games.spider.typed_cards import is_card, read_cards

MAX_LINES = 10_000

_KEYS = {name.lower(): key for key, names in LABELS.items() for name in names.values()}
_KEYS |= dict.fromkeys(("level", "nivel", "livello"), "suits")
_LABEL = re.compile(
    rf"""[\s"]*+(?:(?P<word>{"|".join(_KEYS)})|(?:col[a-z]*+\.?\s*+)?(?P<number>[0-9]{{1,2}}))
    (?:"?\s*+[:=.)]|(?=[\s,;"]|$)(?!\s*+[♠♥♦♣]))""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_WORD = re.compile(r'\||[^\s,;{}|"]+(?: [♠♥♦♣])?')
_NO_CARDS = frozenset("-–—.")
_JSON = re.compile(r"""\{\s*+["'“]\w++["'”]\s*+:""")
_PACK = SETS * KING


class _Line(NamedTuple):
    number: int
    label: str | None  #: a key of ``LABELS``, or a column's number
    rest: str


def read_text(text: str, language: str | None = None, *, suits: int | None = None) -> Table:
    """The position that a person typed or pasted, as text or as JSON.

    ``language`` (``en``, ``es`` or ``it``) is needed only where suit letters could mean two things.
    ``suits`` is the level of a position that does not state its own.
    """
    if len(text) > MAX_RECORD_LENGTH:
        raise too_long()
    records = list(itertools.islice(read_positions([tidy(text)], language, suits), 2))
    if not records:
        raise _unreadable(phrase("There is no position here."))
    stated = {"suits": suits} if suits else {}
    tables = [read_position(stated | record.read()) for record in records]
    if len(tables) > 1:
        raise _unreadable(phrase("Give one position at a time."), records[1].line)
    return tables[0]


def read_positions(
    blocks: Iterable[str], language: str | None, suits: int | None = None
) -> Iterator[Record]:
    """Each position of a file of typed text or of JSON, as JSON data."""
    # Bad lines may come before the first JSON, so typed text is assumed only after a good many.
    blocks, start, is_json = iter(blocks), "", False
    for block in blocks:
        is_json = bool(_JSON.search(start[-100:] + block))
        start += block
        if is_json or len(start) > MAX_RECORD_LENGTH or start.count("\n") > COLUMNS:
            break
    whole = itertools.chain([start], blocks)
    if is_json or re.match(r"\s*[\[{]\s*(?:[\[\]{}]|\Z)", start):
        yield from read_records(whole)
        return
    for lines in _positions(_lines(whole)):
        try:
            yield Record(lines[0].number, _position(lines, language, suits))
        except UnreadableError as error:
            yield Record(lines[0].number, error)


def _lines(blocks: Iterable[str]) -> Iterator[_Line]:
    """The lines that are neither blank nor comments. A run of those has a record's limit too."""
    skipped = 0
    for number, whole in enumerate(split_lines(blocks, MAX_RECORD_LENGTH), 1):
        if skipped + len(whole) > MAX_RECORD_LENGTH:
            raise on_line(too_long(), number)
        line = whole.partition("#")[0].strip()
        if not line.strip(",; \t") or line.startswith("```"):
            skipped += len(whole) + 1
            continue
        skipped = 0
        if found := _LABEL.match(line):
            label = _KEYS[found["word"].lower()] if found["word"] else str(int(found["number"]))
            yield _Line(number, label, line[found.end() :])
        else:
            yield _Line(number, None, line)


def _positions(lines: Iterable[_Line]) -> Iterator[list[_Line]]:
    """The lines of each position. The next starts with a second level or a second column 1."""
    group: list[_Line] = []
    labels: set[str | None] = set()
    length = 0
    for line in lines:
        if line.label in ("suits", "1") and line.label in labels and len(group) > 2:
            # A title, or the level, that stands after the cards belongs to those that follow.
            end = len(group)
            while _is_title(group[end - 1]) and not _has_moves(group[end - 1]):
                end -= 1
            end -= line.label == "1" and group[end - 1].label == "suits"
            yield _without_title(group[:end])
            group, length = group[end:], 0
            labels = {kept.label for kept in group}
        group.append(line)
        labels.add(line.label)
        if (length := length + len(line.rest)) > MAX_RECORD_LENGTH:
            raise on_line(too_long(), group[0].number)
        if len(group) > MAX_LINES:
            raise _unreadable(
                phrase("A position has at most {limit} lines.", limit=MAX_LINES), group[0].number
            )
    if group:
        yield _without_title(group)


def _without_title(lines: list[_Line]) -> list[_Line]:
    return list(itertools.dropwhile(_is_title, lines)) or lines


def _is_title(line: _Line) -> bool:
    words = _words(line)
    return not line.label and bool(words) and not any(map(is_card, words))


def _has_moves(line: _Line) -> bool:
    return bool(re.match(r"[0-9]+ ?[-–−]|deal\W*(?:$|deal|[0-9]+ ?[-–−])", line.rest.lower()))


def _words(line: _Line) -> list[str]:
    # Twice the pack and a bar is enough to show that there are too many.
    found = itertools.islice(_WORD.finditer(line.rest), 2 * _PACK)
    words = (word[0].replace(" ", "").rstrip("\ufe0e\ufe0f") for word in found)
    return [word for word in words if word and word not in _NO_CARDS]


def _position(lines: list[_Line], language: str | None, suits: int | None) -> dict[str, Any]:
    parts = _parts(lines)
    names = [*map(str, range(1, COLUMNS + 1)), "stock"]
    piles = [
        [(line.number, word) for line in parts.get(name, ()) for word in _words(line)]
        for name in names
    ]
    spelled = [(line, word) for pile in piles for line, word in pile if word != "|"]
    if len(spelled) > _PACK:
        raise _unreadable(phrase("The pack has only 104 cards."), spelled[_PACK][0])
    cards = read_cards(spelled, language)
    for name in names[:COLUMNS]:
        if name not in parts:
            raise _unreadable(
                phrase(
                    "Column {column} is missing. Write a line for each, even if empty: “{column}:”",
                    column=name,
                )
            )
    in_order = map(str, cards)
    *columns, stock = ([next(in_order) for _, word in pile if word != "|"] for pile in piles)
    return {
        "suits": " ".join(_words(parts["suits"][0]))
        if "suits" in parts
        else suits or _fewest_suits(cards),
        "columns": columns,
        "hidden": list(map(_face_down, piles[:COLUMNS])),
        "stock": stock,
        "moves": split_moves(" ".join(line.rest for line in parts.get("moves", ()))),
    }


def _parts(lines: list[_Line]) -> dict[str, list[_Line]]:
    """The lines under each label. If no column has its number, they come in order."""
    numbered = any(line.label and line.label.isdigit() for line in lines)
    parts: dict[str, list[_Line]] = {}
    label, columns = "suits", map(str, itertools.count(1))
    for line in lines:
        if line.label or (not numbered and label not in ("stock", "moves")):
            label = line.label or next(columns)
            if label in parts:
                raise _unreadable(phrase("{key} is given twice.", key=quoted(label)), line.number)
            if label.isdigit() and not 1 <= int(label) <= COLUMNS:
                reason = phrase("There is no column {column}: they run from 1 to 10.", column=label)
                raise _unreadable(reason, line.number)
        elif label == "suits":
            raise _unreadable(phrase("Start a column with its number, as in “3:”."), line.number)
        parts.setdefault(label, []).append(line)
    return parts


def _face_down(column: list[tuple[int, str]]) -> int:
    bars = [at for at, (_, word) in enumerate(column) if word == "|"]
    if len(bars) > 1:
        reason = phrase("A column has one | at most, after its face-down cards.")
        raise _unreadable(reason, column[bars[1]][0])
    return bars[0] if bars else 0


def _fewest_suits(cards: list[Card]) -> int:
    """The easiest level whose pack holds these cards."""
    for level in LEVEL_SUITS:
        with suppress(UnreadableError):
            missing_sets(cards, level)
            return level
    # They fit none, and the level of their suits gives the most useful reason why.
    return next(n for n, suits in LEVEL_SUITS.items() if all(c.suit in suits for c in cards))


def _unreadable(reason: Phrase, line: int | None = None) -> UnreadableError:
    error = UnreadableError("bad_position", reason)
    return on_line(error, line) if line else error
