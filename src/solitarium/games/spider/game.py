"""Spider behind the protocol that all games share."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import add
from pathlib import Path
from typing import Any

from solitarium.core.errors import IllegalMoveError, SolitariumError, UnreadableError
from solitarium.core.game import Game, Played
from solitarium.core.shuffling import Draw
from solitarium.core.words import Phrase, phrase, verbatim
from solitarium.games.spider import dealing
from solitarium.games.spider.cards import NAMES, Card
from solitarium.games.spider.moves import read_move
from solitarium.games.spider.positions import read_position, write_position
from solitarium.games.spider.rules import Column, Table, View, cards_in_sight, require_known
from solitarium.games.spider.typed import read_text

_CARDS = {name: card for card, name in NAMES.items()}


class Spider:
    name = "spider"
    title = verbatim("Spider")
    default_level = dealing.DEFAULT_SUITS
    goals: Sequence[int] = ()
    steps_at_once = 3000

    def __init__(self) -> None:
        self.levels: Mapping[int, Phrase] = {
            1: phrase("Easy: one suit"),
            2: phrase("Intermediate: two suits"),
            4: phrase("Hard: four suits"),
        }
        self.problems: Sequence[SolitariumError] = ()

    def with_goal(self, goal: int | None) -> "Spider":
        if goal is not None:
            raise UnreadableError("unknown_goal", phrase("Spider has no choice of goal."))
        return self

    def short_goal(self, packed: str) -> None:
        return None

    def deal(self, level: int, number: int) -> Table:
        return dealing.deal(level, number)

    def shuffle(self, level: int, draw: Draw) -> Table:
        return dealing.shuffle(level, draw)

    def read(self, level: int, source: object, language: str | None = None) -> Table:
        if isinstance(source, str):
            table = read_text(source, language, suits=level)
        else:
            table = read_position(
                {"suits": level, **source} if isinstance(source, dict) else source
            )
        if table.suits != level:
            raise UnreadableError(
                "wrong_level",
                phrase(
                    "The position is of level {found}, but level {level} was asked for.",
                    found=table.suits,
                    level=level,
                ),
            )
        return require_known(table)

    def write(self, position: Table) -> dict[str, Any]:
        return write_position(position)

    def pack(self, position: Table, deal: str = "") -> str:
        """``SUITS SETS STOCK`` and ten columns as ``DOWN/UP``, parted by single spaces."""
        columns = [f"{_join(down)}/{_join(up)}" for down, up in position.columns]
        head = (str(position.suits), "".join(position.sets), _join(position.stock))
        return " ".join((*head, *columns))

    def unpack(self, packed: str, deal: str = "") -> Table:
        suits, sets, stock, *columns = packed.split(" ")
        return Table(int(suits), tuple(map(_column, columns)), _split(stock), tuple(sets))

    def play(self, position: Table, move: str) -> Played[Table]:
        """Play a move, or a chain such as ``3-1x1, 3-7x2, 1-7x1``, which undoes as one.

        A chain is accepted or refused whole, so it could test guesses about a face-down card for
        free. It may therefore not deal, nor use a column again once a card has turned there.
        """
        chain = [read_move(part) for part in move.split(",")]
        table, made = position, []
        for link in chain:
            if len(chain) > 1 and (
                link.is_deal
                or any(
                    table.view.columns[n - 1].hidden != position.view.columns[n - 1].hidden
                    for n in (link.source, link.target)
                )
            ):
                raise IllegalMoveError(
                    "chain_sees_ahead",
                    phrase("Moves sent together cannot deal, or use a card that they turn."),
                )
            made.append(table.view.judge(link))
            table = table.play(made[-1])
        return Played(table, ", ".join(map(str, made)), len(made))

    def view(self, position: Table) -> View:
        return position.view

    def show_line(
        self, position_at: Callable[[int], Table], length: int
    ) -> Callable[[int, Table], dict[str, Any]]:
        """No move leads out of a stuck position, so a few searches settle every step."""
        stuck = bisect_left(range(length), True, key=lambda at: position_at(at).is_stuck)
        return lambda at, position: {**cards_in_sight(position.view), "stuck": at >= stuck}

    def score(self, position: Table) -> int:
        return position.score

    def is_won(self, position: Table) -> bool:
        return position.is_won


def create(folder: Path | None = None) -> Game[Table]:
    """Spider takes nothing from the host's folder."""
    return Spider()


def _join(cards: Iterable[Card]) -> str:
    return "".join(map(NAMES.__getitem__, cards))


def _split(names: str) -> tuple[Card, ...]:
    return tuple(map(_CARDS.__getitem__, map(add, names[::2], names[1::2])))


def _column(packed: str) -> Column:
    down, _, up = packed.partition("/")
    return Column(_split(down), _split(up))
