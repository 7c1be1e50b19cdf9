"""How a command ends when it cannot do its work: a plain message and an exit status."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

import typer

from solitarium.cli.output import note
from solitarium.core.errors import IllegalMoveError, SolitariumError


class Status(IntEnum):
    DONE = 0
    BREAKS_RULES = 1
    UNREADABLE = 2
    # What a shell reports for a program ended by SIGINT and by SIGPIPE.
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def status_of(error: SolitariumError) -> Status:
    """The exit status that an error calls for."""
    return Status.BREAKS_RULES if isinstance(error, IllegalMoveError) else Status.UNREADABLE


@contextmanager
def plain_failures() -> Iterator[None]:
    """Turn whatever a user can cause into a message and an exit status."""
    try:
        yield
    except SolitariumError as error:
        note(error.reason)
        raise typer.Exit(status_of(error)) from None
    except KeyboardInterrupt:
        raise typer.Exit(Status.INTERRUPTED) from None
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(Status.PIPE_CLOSED) from None
    except OSError as error:
        cause = error.strerror or str(error)
        note(f"{error.filename}: {cause}" if error.filename else cause)
        raise typer.Exit(Status.UNREADABLE) from None
