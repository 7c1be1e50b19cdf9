"""Results go to standard output. Progress and errors go to standard error."""

import codecs
import errno
import io
import json
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Annotated

import typer

from solitarium.cli.language import language
from solitarium.core.words import Phrase, phrase

JsonOption = Annotated[
    bool, typer.Option("--json", help="Print JSON and nothing else, one line for each result.")
]

# The stand-ins for suits and signs are ones that we read back.
_STAND_INS = dict(zip("♠♥♦♣×÷−–“”’·⁄«»≈✓✗", 'SHDCx/--""\'./""~+X', strict=True))


def words(text: Phrase | str) -> str:
    """A phrase in the reader's language."""
    return text.words(language()) if isinstance(text, Phrase) else text


def say(text: Phrase | str = "") -> None:
    """Print a result."""
    try:
        print(words(text), flush=True)
    except OSError as error:
        if error.errno == errno.EINVAL:  # how Windows reports a closed pipe
            raise BrokenPipeError from error
        raise


def say_json(data: object) -> None:
    """Print a result as one line of JSON, in ASCII so that every console can carry it."""
    say(json.dumps(data))


def note(text: Phrase | str) -> None:
    """Print something that is not a result: a warning, an error or notice of progress."""
    print(words(text), file=sys.stderr, flush=True)


@contextmanager
def progress(
    description: Phrase, total: int | None = None, done: int = 0
) -> Iterator[Callable[[int], None]]:
    """Show a bar while the work lasts, if standard error is a terminal.

    Call what it yields with each amount of work newly done.
    """
    if not sys.stderr.isatty():
        yield lambda _amount: None
        return
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn() if total else bars.TextColumn("{task.completed}"),
        bars.TimeElapsedColumn(),
        *([bars.TimeRemainingColumn()] if total else []),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # results bound for a file must not join the bar
    ) as bar:
        task = bar.add_task(words(description), total=total, completed=done)
        yield lambda amount: bar.advance(task, amount)


def compiling_noted() -> AbstractContextManager[None]:
    """Say why the wait is long, if anything in the block must be compiled. This loads Numba."""
    from solitarium.solvers.compiling import while_compiling

    @contextmanager
    def noted() -> Iterator[None]:
        note(phrase("Compiling the search for this machine. This happens once."))
        yield

    return while_compiling(noted)


def suit_any_console() -> None:
    """Print a stand-in for each character that the console's encoding lacks, instead of failing."""
    codecs.register_error("solitarium", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="solitarium")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    parts = unicodedata.normalize("NFKD", error.object[error.start : error.end].replace("≠", "!="))
    plain = (_STAND_INS.get(part, part) for part in parts if not unicodedata.combining(part))
    return "".join(part if part.isascii() else "?" for part in plain), error.end
