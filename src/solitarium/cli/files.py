"""Commands that read a file: opening it, and giving one answer for each of its records."""

import functools
import io
import itertools
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

import typer

from solitarium.cli.failures import Status, status_of
from solitarium.cli.output import note, progress, say, say_json, words
from solitarium.core.errors import SolitariumError, UnreadableError
from solitarium.core.records import Record, on_line
from solitarium.core.text import decode_stream
from solitarium.core.words import Phrase, phrase

_MOVES_IN_A_ROW = 8
_BLOCK = 1 << 16
#: A file up to this size is read twice, so that the progress bar can show a total.
_COUNTABLE = 1 << 23

_Reader = Callable[[Iterable[str]], Iterator[Record]]


@dataclass(frozen=True)
class Answer:
    """What a command says about a record: ``data`` with ``--json``, and ``lines`` without."""

    data: dict[str, Any]
    lines: Sequence[Phrase | str]

    def show(self, as_json: bool) -> None:
        if as_json:
            say_json(self.data)
        else:
            for line in self.lines:
                say(line)


def line_of_play(
    result: dict[str, Any], verdict: Phrase, moves: Iterable[object], seconds: float
) -> Answer:
    """The answer of a solver or a bot."""
    names = [str(move) for move in moves]
    rows = (
        ", ".join(names[at : at + _MOVES_IN_A_ROW]) for at in range(0, len(names), _MOVES_IN_A_ROW)
    )
    heading = f"{words(verdict)} ({seconds:.3f} s)"
    return Answer({**result, "moves": names, "seconds": round(seconds, 6)}, [heading, *rows])


def read_blocks(file: Path) -> Iterator[str]:
    """The text of a file, or for ``-`` of standard input, as it arrives."""
    try:
        with nullcontext(_standard_input()) if _is_dash(file) else file.open("rb") as stream:
            yield from decode_stream(iter(functools.partial(stream.read1, _BLOCK), b""))
    except OSError as error:
        raise UnreadableError(
            "unreadable_file",
            phrase("{file} cannot be read: {cause}.", file=file, cause=error.strerror),
        ) from None


def read_start(file: Path, limit: int) -> str:
    """A file's text, cut off soon after ``limit`` characters: enough for a parser to refuse."""
    text = ""
    for block in read_blocks(file):
        if len(text := text + block) > limit:
            break
    return text


def only_record(file: Path, reader: _Reader) -> dict[str, Any]:
    """The record of a file that must hold just one."""
    records = list(itertools.islice(reader(read_blocks(file)), 2))
    if len(records) != 1:
        raise UnreadableError(
            "not_one_record", phrase("{file} must hold exactly one position.", file=file)
        )
    return records[0].read()


def answer_each(
    file: Path, reader: _Reader, work: Callable[[dict[str, Any]], Answer], as_json: bool
) -> None:
    """Answer every record in order, and exit with the status of the worst."""
    worst, count = Status.DONE, 0
    with progress(phrase("Working"), _total(file, reader)) as advance:
        for count, record in enumerate(reader(read_blocks(file)), 1):
            if count > 1 and not as_json:
                say()
            try:
                work(record.read()).show(as_json)
            except SolitariumError as error:
                worst = max(worst, status_of(error))
                report(error, as_json, record.line)
            advance(1)
    if not count:
        reason = phrase("{file} is empty.", file=file)
        raise UnreadableError(
            "empty_file", phrase("Nothing came on standard input.") if _is_dash(file) else reason
        )
    raise typer.Exit(worst)


def report(error: SolitariumError, as_json: bool, line: int | None = None) -> None:
    """Tell of a record that has no answer. With ``--json`` it still gets its line of output."""
    located = on_line(error, line) if line else error
    note(located.reason)
    if as_json:
        # An illegal move is a verdict on the record, and the same wherever in a file that lies.
        told = located if isinstance(error, UnreadableError) else error
        where = {"move": told.facts.get("move_index"), "line": told.facts.get("line")}
        say_json({"error": words(told.reason), "code": told.code, **where})


def _total(file: Path, reader: _Reader) -> int | None:
    if sys.stderr.isatty() and not _is_dash(file):
        with suppress(OSError, UnreadableError):
            if file.is_file() and file.stat().st_size < _COUNTABLE:
                return sum(1 for _ in reader(read_blocks(file)))
    return None


def _is_dash(file: Path) -> bool:
    return str(file) == "-"


def _standard_input() -> io.BufferedReader:
    return cast("io.BufferedReader", sys.stdin.buffer if sys.stdin else io.BytesIO())
