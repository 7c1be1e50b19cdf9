"""What ``spider play`` and ``roma play`` share: choosing the game, and the kind of screen."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from solitarium.cli.files import read_blocks
from solitarium.cli.language import language
from solitarium.cli.options import deal_number
from solitarium.cli.output import note, say
from solitarium.core.game import Game, Position, check_level
from solitarium.core.session import MAX_ACTION_LENGTH
from solitarium.core.text import split_lines
from solitarium.terminal.saved_game import SavedGame

FromOption = Annotated[
    Path | None, typer.Option("--from", metavar="FILE", help="Start from the position in a file.")
]
NewOption = Annotated[bool, typer.Option("--new", help="Start a new game.")]
PlainOption = Annotated[
    bool, typer.Option("--plain", help="Read typed moves even in a terminal: for screen readers.")
]


def play_game(
    game: Game[Position],
    folder: Path,
    level: int | None,
    number: str | None,
    given: Position | None,
    *,
    new: bool,
    plain: bool,
    goal: int | None = None,
) -> None:
    """Play the position given, or the deal asked for, or else the game that was left."""
    if given is not None and number is not None:
        raise typer.BadParameter("give either --from or --number.")
    saved_game = SavedGame(game, folder)
    if given is not None:
        saved_game.start(
            given, saved_game.level if level is None else check_level(level, game.levels), None
        )
    elif (
        new
        or number is not None
        or level not in (None, saved_game.level)
        or goal not in (None, saved_game.goal)
        or not saved_game.resumable
    ):
        saved_game.deal(saved_game.level if level is None else level, deal_number(number), goal)
    if plain or not _has_screen():
        from solitarium.terminal.lines import play_by_lines

        play_by_lines(saved_game, _typed_lines(), language(), say, note)
    else:
        from solitarium.terminal.app import TableApp

        TableApp(saved_game, language()).run()


def _has_screen() -> bool:
    streams = (sys.stdin, sys.stdout, sys.stderr)  # Textual draws on the last
    return all(each and each.isatty() for each in streams) and os.environ.get("TERM") != "dumb"


def _typed_lines() -> Iterator[str]:
    return split_lines(read_blocks(Path("-")), MAX_ACTION_LENGTH)
