"""Options that both games' commands take."""

import math
from pathlib import Path
from typing import Annotated

import typer

from solitarium.core.shuffling import read_number
from solitarium.terminal.saved_game import any_number

NumberOption = Annotated[
    str | None,
    typer.Option(metavar="N", help="A deal number of up to 20 digits. By default, a random one."),
]
DataOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The data folder. By default, the user's own.")
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Use this Dask cluster instead.")
]


def deal_number(given: str | None) -> int:
    """The number asked for, or else a random one."""
    return any_number() if given is None else read_number(given)


def folder(data: Path | None) -> Path:
    """The data folder that ``--data`` names, or else the usual one."""
    from solitarium.web.folder import data_folder

    return data or data_folder()


def check_seconds(seconds: float) -> float:
    """Check a time budget. A range alone would let ``nan`` through."""
    if not (math.isfinite(seconds) and seconds >= 0):
        raise typer.BadParameter("give a number of seconds, from 0 up.")
    return seconds
