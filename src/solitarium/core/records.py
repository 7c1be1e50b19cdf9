"""Files of JSON records: one on each line, indented, in an array, or any mix of those.

Records are read as they arrive, and a bad one does not cost those after it.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from solitarium.core.errors import SolitariumError, UnreadableError
from solitarium.core.words import Phrase, phrase, quoted

MAX_RECORD_LENGTH = 1_000_000
MAX_NESTING = 50
#: After this many records in a row that are not JSON, the file is taken for something else.
MAX_BAD_RUN = 1000
#: How far to look for the record that follows a bad one.
MAX_SKIP = 32 * MAX_RECORD_LENGTH

_Error = TypeVar("_Error", bound=SolitariumError)

_BLOCK = 1 << 16
_GAP = re.compile(r"[\s,]*")
_COMMENT = ("#", "//", "```")  # the last is the fence around code pasted from a chat
_ARRAY = re.compile(r"\[[ \t]*[{\n]")
_MAY_FOLLOW = re.compile(r"[^\S\n]*(?:[\n,{\]#]|//|\Z)")
_LINE_END = re.compile(r"\n")


@dataclass(frozen=True)
class Record:
    """One record of a file, or why it could not be read, and the line on which it starts."""

    line: int
    content: dict[str, Any] | UnreadableError

    def read(self) -> dict[str, Any]:
        """The record's data, with its keys in lower case."""
        if isinstance(self.content, UnreadableError):
            raise self.content
        return self.content


def on_line(error: _Error, line: int) -> _Error:
    """The error, told with a line of a file, unless it already names one among its facts."""
    if "line" in error.facts:
        return error
    facts = {**error.facts, "line": line, "reason": error.reason}
    return type(error)(error.code, phrase("Line {line}: {reason}", **facts))


def too_long() -> UnreadableError:
    """The error for a record past :data:`MAX_RECORD_LENGTH`."""
    return UnreadableError(
        "record_too_long",
        phrase("A record has at most {limit} characters.", limit=MAX_RECORD_LENGTH),
    )


def read_records(blocks: Iterable[str]) -> Iterator[Record]:
    """Each record in text that comes a block at a time. Raises only if it cannot go on."""
    text, in_array, bad_run = _Window(blocks), False, 0
    while text.skip_gap():
        if text.starts_with(_COMMENT):
            text.skip_to(_LINE_END)
        elif text.starts_with("]") if in_array else text.matches(_ARRAY):
            in_array = not in_array
            text.advance(text.at + 1)
        else:
            line = text.line
            try:
                content = _take_record(text)
            except UnreadableError as error:
                yield Record(line, error)
                if (bad_run := bad_run + 1) == MAX_BAD_RUN:
                    raise _gave_up(line) from None
                if not text.skip_to(_next_record(text, in_array)):
                    return
            else:
                bad_run = 0
                yield Record(line, content)
    if in_array:
        raise _malformed(phrase("The file ends before its array is closed. It may be cut short."))


class _Window:
    """The part of a long text that is being read. ``held[at]`` is at ``line`` and ``column``."""

    def __init__(self, blocks: Iterable[str]) -> None:
        self._blocks = iter(blocks)
        self.held, self.at = "", 0
        self.line, self.column = 1, 0

    def read_more(self) -> bool:
        """Add to what is held, unless the text has ended. Doubling keeps re-reading linear."""
        kept, new, size = self.held[self.at :], [], 0
        for block in filter(None, self._blocks):
            new.append(block)
            size += len(block)
            # A program that writes a line and waits for the answer must get it.
            if size >= len(kept) or block.endswith("}\n") or len(kept) < _BLOCK // 16:
                break
        self.held, self.at = "".join((kept, *new)), 0
        return bool(new)

    def advance(self, to: int) -> None:
        last_break = self.held.rfind("\n", self.at, to)
        self.line += self.held.count("\n", self.at, to)
        self.column = self.column + to - self.at if last_break < 0 else to - last_break - 1
        self.at = to
        if to > _BLOCK:
            self.held, self.at = self.held[to:], 0

    def starts_with(self, prefix: str | tuple[str, ...]) -> bool:
        return self.held.startswith(prefix, self.at)

    def matches(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.held, self.at)

    def nearly_ends_at(self, place: int) -> bool:
        """Whether what lies there could read differently once more of its line has arrived."""
        return len(self.held) - place < 80 and "\n" not in self.held[place:]

    def skip_gap(self) -> bool:
        """Go to whatever comes next, and say whether anything does."""
        while True:
            gap = self.matches(_GAP)
            self.advance(gap.end() if gap else self.at)
            if not (self.nearly_ends_at(self.at) and self.read_more()):
                return self.at < len(self.held)

    def skip_to(self, pattern: re.Pattern[str]) -> bool:
        """Go to the end of the next match, and say whether there is one."""
        skipped, line = 0, self.line
        while not (found := pattern.search(self.held, self.at)):
            passed = max(len(self.held) - self.at - 200, 0)  # a match may straddle two blocks
            if (skipped := skipped + passed) > MAX_SKIP:
                raise _gave_up(line)
            self.advance(self.at + passed)
            if not self.read_more():
                break
        self.advance(found.end() if found else len(self.held))
        return bool(found)


def _take_record(text: _Window) -> dict[str, Any]:
    data, end = _decode(text)
    if end - text.at > MAX_RECORD_LENGTH:
        raise too_long()
    if not isinstance(data, dict):
        raise _malformed(
            phrase(
                "A record is a JSON object, in curly brackets, but this is {found}.",
                found=quoted(text.held[text.at : end]),
            )
        )
    if not _MAY_FOLLOW.match(text.held, end):
        raise _not_json(text, end)
    layer: list[Any] = [data]
    for _ in range(MAX_NESTING):
        inside = (each.values() if isinstance(each, dict) else each for each in layer)
        layer = [item for items in inside for item in items if isinstance(item, list | dict)]
        if not layer:
            text.advance(end)
            return data
    raise _too_deep()


def _decode(text: _Window) -> tuple[object, int]:
    """The JSON value that starts here, and where it ends."""
    while True:
        try:
            data, end = _DECODER.raw_decode(text.held, text.at)
        except json.JSONDecodeError as error:
            fault = error.pos - text.at
            if not (error.msg.startswith("Unterminated") or text.nearly_ends_at(error.pos)):
                raise _not_json(text, error.pos) from None
            if len(text.held) - text.at > MAX_RECORD_LENGTH:
                raise too_long() from None
            if not text.read_more():
                raise _not_json(text, fault) from None
        except RecursionError:
            raise _too_deep() from None
        except UnreadableError:
            raise
        except ValueError:  # Python refuses to read thousands of digits
            raise _malformed(phrase("A number is far too long.")) from None
        else:
            length = end - text.at
            if not (text.nearly_ends_at(end) and text.read_more()):
                return data, text.at + length


def _next_record(text: _Window, in_array: bool) -> re.Pattern[str]:
    """What ends a bad record: the next line that is neither indented under it nor goes on it."""
    if not text.starts_with(("{", "[")):
        return re.compile(r"[\n,]") if in_array else _LINE_END
    new_line = rf'\n(?=[ \t]{{0,{min(text.column, 100)}}}[^\s"\]}}])'
    return re.compile(rf"{new_line}|\}}[ \t]*,[ \t]*(?=\{{)" if in_array else new_line)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Keys in lower case. One that was written so wins over any other spelling of it."""
    data: dict[str, Any] = {}
    for key, value in pairs:
        if (first := data.setdefault(key, value)) is not value and first != value:
            raise _malformed(phrase("{key} is given twice.", key=quoted(key)))
    return {key.strip().lower(): data.get(key.strip().lower(), data[key]) for key in data}


def _decimal(digits: str) -> int | float:
    """Spreadsheets and data frames write 2 as 2.0."""
    number = float(digits)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_decimal)


def _not_json(text: _Window, place: int) -> UnreadableError:
    found = text.held[place : place + 50].partition("\n")[0].strip()
    breaks = text.held.count("\n", text.at, place)
    if not found or (breaks and text.held.count("\n{", text.at, place + 1)):
        return _malformed(phrase("The JSON is cut short: a quote or a bracket is not closed."))
    reason = phrase("This is not valid JSON, at {found}.", found=quoted(found, 20))
    return on_line(_malformed(reason), text.line + breaks)


def _malformed(reason: Phrase) -> UnreadableError:
    return UnreadableError("bad_json", reason)


def _too_deep() -> UnreadableError:
    return UnreadableError(
        "nested_too_deep", phrase("Brackets nest at most {limit} deep.", limit=MAX_NESTING)
    )


def _gave_up(line: int) -> UnreadableError:
    return _malformed(
        phrase("Reading stopped at line {line}: this is not a file of records.", line=line)
    )
