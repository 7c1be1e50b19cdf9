"""Positions as people type them, with a line for each column, or else upright::

Suits: 2
 1: 3♠ A♥ K♠ | 8♠ 7♥
 …
10: {JH, TH, 9H}
Stock: 7♥ 2♠ …
Moves: 3-7x2 deal

``??`` is a card that is not known, ``Deals: 3`` a stock of such, and ``Sets: ♠`` the finished sets.
"""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from solitarium.core.errors import UnreadableError
from solitarium.core.grid import is_rule, without_bars
from solitarium.core.records import MAX_RECORD_LENGTH, Record, on_line, read_records, too_long
from solitarium.core.text import split_lines, tidy
from solitarium.core.words import Phrase, phrase, quoted
from solitarium.games.spider.cards import SETS, Card, is_rank, is_unknown
from solitarium.games.spider.moves import COLUMNS, split_moves
from solitarium.games.spider.pack import PACK, fewest_suits
from solitarium.games.spider.positions import MAX_STOCK, not_sets, read_position, to_last_unknown
from solitarium.games.spider.printing import LABELS
from solitarium.games.spider.rules import Table
from solitarium.games.spider.typed_cards import is_card, read_cards
from solitarium.games.spider.upright import HEADING, NO_CARDS, is_fresh_deal, upright_columns

MAX_LINES = 10_000

_KEYS = dict.fromkeys(("deals left", "repartos restantes", "distribuzioni rimaste"), "deals")
_KEYS |= {name.lower(): key for key, names in LABELS.items() for name in names.values()}
_KEYS |= dict.fromkeys(("level", "nivel", "livello"), "suits")
#: The labels that take one line, and may stand anywhere in a position.
_HEADERS = ("suits", "deals", "sets")
_LABEL = re.compile(
    rf"""[\s"]*+(?:(?P<word>{"|".join(map(re.escape, _KEYS))})
    |(?:col[a-z]*+\.?\s*+)?(?P<number>[0-9]{{1,2}}))
    (?:"?\s*+[:=.)]|(?=[\s,;"]|$)(?(number)(?!\s*+[♠♥♦♣])))""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
#: A title such as "Deals 1-10" or "Set 2" starts like a label, but gives no count or suits.
_TITLE_LIKE_A_LABEL = re.compile(
    r"(?:deals|repartos|distribuzioni) ++(?!left|restantes|rimaste|[:=]|[0-9][\s,;]*+$)"
    r"|(?:sets?|conjuntos) ++(?![:=]|[-0shdcptqf♠♥♦♣♤♡♢♧\ufe0e\ufe0f\s,;]++$)",
    re.IGNORECASE,
)
_WORD = re.compile(r'\||[^\s,;{}|"]+(?: [♠♥♦♣])?')
_JSON = re.compile(r"""\{\s*+["'“][\w ]++["'”]\s*+:""")


class _Line(NamedTuple):
    number: int
    label: str | None  #: a key of ``LABELS``, a column's number, or "heading"
    rest: str
    whole: str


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
    for number, text in enumerate(split_lines(blocks, MAX_RECORD_LENGTH), 1):
        if skipped + len(text) > MAX_RECORD_LENGTH:
            raise on_line(too_long(), number)
        whole = text.partition("#")[0].rstrip(" ")
        line = whole.strip()
        if is_rule(line) or line.startswith("```"):
            line = ""
        elif line.startswith("|") and line.endswith("|"):
            line = whole = without_bars(line)
        if not line.strip(",; \t"):
            skipped += len(text) + 1
            continue
        skipped = 0
        if HEADING.fullmatch(line):
            yield _Line(number, "heading", line, whole)
        elif (found := _LABEL.match(line)) and not _TITLE_LIKE_A_LABEL.match(line):
            label = _KEYS[found["word"].lower()] if found["word"] else str(int(found["number"]))
            yield _Line(number, label, line[found.end() :], whole)
        else:
            yield _Line(number, None, line, whole)


def _positions(lines: Iterable[_Line]) -> Iterator[list[_Line]]:
    """The lines of each position. The next starts with a second header, heading or column 1."""
    group: list[_Line] = []
    labels: set[str | None] = set()
    length = 0
    for line in lines:
        if line.label in (*_HEADERS, "heading", "1") and line.label in labels and len(group) > 2:
            # A title, or the level, that stands after the cards belongs to those that follow.
            end = len(group)
            while _is_title(group[end - 1]) and not _has_moves(group[end - 1]):
                end -= 1
            end -= line.label != "suits" and group[end - 1].label == "suits"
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
    return (
        not line.label
        and not any(map(is_card, words))
        and not all(is_rank(word) or is_unknown(word) for word in words)
    )


def _has_moves(line: _Line) -> bool:
    return bool(re.match(r"[0-9]+ ?[-–−]|deal\W*(?:$|deal|[0-9]+ ?[-–−])", line.rest.lower()))


def _words(line: _Line) -> list[str]:
    # Twice the pack and a bar is enough to show that there are too many.
    found = itertools.islice(_WORD.finditer(line.rest), 2 * PACK)
    words = (word[0].replace(" ", "").rstrip("\ufe0e\ufe0f") for word in found)
    return [word for word in words if word and word not in NO_CARDS]


def _position(lines: list[_Line], language: str | None, suits: int | None) -> dict[str, Any]:
    has_suits = any(
        is_card(word) for line in lines if line.label != "sets" for word in _words(line)
    )
    lines, is_upright = _turned_if_upright(lines if has_suits else list(_ranks_restored(lines)))
    parts = _parts(lines)
    level = " ".join(_words(parts["suits"][0])) if "suits" in parts else suits
    names = [*map(str, range(1, COLUMNS + 1)), "stock"]
    piles = [
        [(line.number, word) for line in parts.get(name, ()) for word in _words(line)]
        for name in names
    ]
    spelled = [(line, word) for pile in piles for line, word in pile if word != "|"]
    del spelled[2 * PACK :]
    if level in (1, "1") or not (level or has_suits):
        spelled = [(line, f"{word}♠" if is_rank(word) else word) for line, word in spelled]
    sets = _sets(parts.get("sets", []))
    # A set is read as its king, so that its letter is in the same language as the cards.
    kings = [(parts["sets"][0].number, f"K{suit}") for suit in sets if not suit.isdigit()]
    found = read_cards(spelled + kings, language)
    cards, finished = found[: len(spelled)], [king.suit for king in found[len(spelled) :]]
    if len(cards) > PACK:
        raise _unreadable(phrase("The pack has only 104 cards."), spelled[PACK][0])
    for name in names[:COLUMNS]:
        if name not in parts:
            raise _unreadable(
                phrase(
                    "Column {column} is missing. Write a line for each, even if empty: “{column}:”",
                    column=name,
                )
            )
    in_order = iter(cards)
    *columns, stock = ([next(in_order) for _, word in pile if word != "|"] for pile in piles)
    deals = " ".join(_words(parts["deals"][0])) or "0" if "deals" in parts else None
    is_new_game = (
        is_upright and is_fresh_deal(columns) and (len(stock) == MAX_STOCK or deals == "5")
    )
    return {
        "suits": fewest_suits(found) if level is None else level,
        "columns": [list(map(str, column)) for column in columns],
        "hidden": None if is_new_game else list(map(_face_down, piles, columns)),
        "stock": list(map(str, stock)),
        "deals": deals,
        "sets": finished or next(iter(sets), None),
        "moves": split_moves(" ".join(line.rest for line in parts.get("moves", ()))),
    }


def _sets(lines: list[_Line]) -> list[str]:
    """The letter or symbol of each finished set, or else just their number."""
    text = "".join(word for line in lines for word in _words(line))
    signs = list(re.sub("[\ufe0e\ufe0f]", "", text))
    is_count = len(signs) == 1 and signs[0] in "012345678"
    if not is_count and (len(signs) > SETS or not all(is_card(f"K{sign}") for sign in signs)):
        raise on_line(not_sets(lines[0].rest.strip()), lines[0].number)
    return signs


def _is_column(line: _Line) -> bool:
    return bool(line.label and line.label.isdigit())


def _ranks_restored(lines: list[_Line]) -> Iterator[_Line]:
    """With no suits, the 8 of ``8 7 6`` is a card, unless that column's number is still to come."""
    labels = {line.label for line in lines}
    awaited = labels if "1" in labels else set()
    for line in lines:
        is_a_card = _is_column(line) and is_rank(_words(line._replace(rest=line.whole))[0])
        if is_a_card and line.label not in awaited:
            yield line._replace(label=None, rest=line.whole)
        else:
            awaited.discard(line.label)
            yield line


def _turned_if_upright(lines: list[_Line]) -> tuple[list[_Line], bool]:
    """The lines, with any rows of upright columns rewritten as a line for each card."""
    before_stock = itertools.takewhile(lambda line: line.label not in ("stock", "moves"), lines)
    rows = [line for line in before_stock if line.label not in _HEADERS]
    if not rows or (rows[0].label != "heading" and any(map(_is_column, lines))):
        return lines, False
    try:
        columns = upright_columns([line.whole for line in rows])
    except UnreadableError as error:
        raise on_line(error, rows[0].number) from None
    if columns is None:
        return lines, False
    turned = [line for line in lines if line not in rows]
    numbers = [line.number for line in rows if line.label != "heading"]
    for column, cards in enumerate(columns, 1):
        turned.append(_Line(rows[0].number, str(column), "", ""))
        turned += (_Line(at, None, card, card) for at, card in zip(numbers, cards, strict=False))
    return turned, True


def _parts(lines: list[_Line]) -> dict[str, list[_Line]]:
    """The lines under each label. If no column has its number, they come in order."""
    numbered = any(map(_is_column, lines))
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
        elif label in (*_HEADERS, "heading"):
            raise _unreadable(phrase("Start a column with its number, as in “3:”."), line.number)
        parts.setdefault(label, []).append(line)
    return parts


def _face_down(column: list[tuple[int, str]], cards: list[Card]) -> int:
    bars = [at for at, (_, word) in enumerate(column) if word == "|"]
    if len(bars) > 1:
        reason = phrase("A column has one | at most, after its face-down cards.")
        raise _unreadable(reason, column[bars[1]][0])
    return bars[0] if bars else to_last_unknown(cards)


def _unreadable(reason: Phrase, line: int | None = None) -> UnreadableError:
    error = UnreadableError("bad_position", reason)
    return on_line(error, line) if line else error
