"""A survey's file: a line of JSON for each deal, added as it ends, so that a survey can resume."""

import json
import sys
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase
from solitarium.solvers.advice import Outcome
from solitarium.survey.playing import LOST, WON, Result, Settings, is_player

_START = b'{"number": '
_LONGEST_LINE = 10_000
_SHARED_FIELDS = ("number", "outcome", "length", "seconds")


def resume(path: Path, settings: Settings) -> dict[int, Result]:
    """The results so far, by number. The file is left ready for more, or if refused, untouched."""
    found: dict[int, Result] = {}
    with path.open("a+b") as file:
        file.seek(0)
        for place, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), 1):
            is_open = not line.endswith(b"\n") and len(line) < _LONGEST_LINE
            if read := _read(line):
                result, made_with = read
                _check_settings(path, made_with, settings)
                found[result.number] = result
            elif is_open and _START.startswith(line.rstrip(b"\0")[: len(_START)]):
                file.truncate(file.tell() - len(line))  # a kill or a power cut tore it
                break
            elif line.strip():
                raise UnreadableError(
                    "not_a_survey",
                    phrase(
                        "Line {line} of {file} is not a survey's result. "
                        "Remove that line, or name another file.",
                        line=place,
                        file=str(path),
                    ),
                )
            if is_open:
                file.write(b"\n")
    return found


def append(path: Path, settings: Settings, results: Iterable[Result]) -> None:
    fields = Result._fields if settings.is_own_player else _SHARED_FIELDS
    rows = (
        {**dict(zip(fields, result, strict=False)), "won": result.won, **asdict(settings)}
        for result in results
    )
    with path.open("ab") as file:
        file.write("".join(json.dumps(row) + "\n" for row in rows).encode())


def _read(line: bytes) -> tuple[Result, tuple[object, object, object]] | None:
    """A line's result, and its suits, player and limit."""
    try:
        row = json.loads(line)
        result = Result(**{field: row[field] for field in Result._fields if field in row})
        if (
            type(result.number) is type(result.length) is int
            and result.outcome in (*Outcome, WON, LOST)
            and 0 <= result.length < _LONGEST_LINE
            and 0 <= result.seconds < sys.maxsize
            and is_player(row["player"])
            and isinstance(result.cause, str | None)
        ):
            return result, (row["suits"], row["player"], row["limit"])
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    return None


def _check_settings(path: Path, found: tuple[object, object, object], settings: Settings) -> None:
    if found != (settings.suits, settings.player, settings.limit):
        suits, player, limit = found
        raise UnreadableError(
            "other_settings",
            phrase(
                "{file} holds a survey made with {flags}. Use the same, or name another file.",
                file=str(path),
                flags=f"--suits {suits!r} --player {player}"
                + ("" if limit is None else f" --seconds {limit!r}"),
            ),
        )
