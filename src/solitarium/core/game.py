"""What a game must provide for history, storage, statistics and routes to work with it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from solitarium.core.errors import SolitariumError, UnreadableError
from solitarium.core.shuffling import Draw
from solitarium.core.words import Phrase, phrase, quoted

Position = TypeVar("Position")

#: In place of a level, for a game dealt from a deck that a player made.
OWN_DECK = 0


class View(Protocol):
    """What the player can see of a position. It holds nothing else, so it cannot leak."""

    @property
    def legal_moves(self) -> Sequence[object]:
        """The moves worth listing, each with its notation as its ``str``."""

    def to_dict(self) -> dict[str, Any]:
        """The view as JSON data: a game's ``table`` over HTTP."""


@dataclass(frozen=True)
class Played(Generic[Position]):
    """The result of a move."""

    position: Position
    move: str  #: in full notation
    cost: int = 1  #: what it adds to the player's count of moves


class Game(Protocol[Position]):
    """The rules of one game, as functions of immutable positions."""

    name: str
    title: Phrase
    default_level: int
    levels: Mapping[int, Phrase]
    steps_at_once: int  #: the most that are shown or reviewed in one go
    problems: Sequence[SolitariumError]  #: what is wrong with the files that the host added
    goals: Sequence[int]  #: that a game may be played to, if there is a choice. The last is usual.

    def with_goal(self, goal: int | None) -> "Game[Position]":
        """The same rules, whose ``deal``, ``shuffle`` and ``read`` give positions that goal."""

    def short_goal(self, packed: str) -> int | None:
        """A packed position's goal, unless it is the usual one."""

    def deal(self, level: int, number: int) -> Position:
        """The deal with that number. It never changes."""

    def shuffle(self, level: int, draw: Draw) -> Position:
        """A deal in the order that ``draw`` decides."""

    def read(self, level: int, source: object, language: str | None = None) -> Position:
        """A starting position that a user gave, as JSON data or as text typed in that language."""

    def write(self, position: Position) -> dict[str, Any]:
        """A starting position in public notation, unseen cards too."""

    def pack(self, position: Position, deal: str = "") -> str:
        """Any position, in the short form that is stored. It depends on no file or setting.

        Given the packed deal that led to it, it may refer to that, to stay under 2 kB.
        """

    def unpack(self, packed: str, deal: str = "") -> Position:
        """The position that :meth:`pack` stored, in this release or any before."""

    def play(self, position: Position, move: str) -> Played[Position]:
        """Judge and make a move. Raises ``UnreadableError`` or ``IllegalMoveError``."""

    def view(self, position: Position) -> View:
        """What the player sees."""

    def show_line(
        self, position_at: Callable[[int], Position], length: int
    ) -> Callable[[int, Position], dict[str, Any]]:
        """A quick ``view(position).to_dict()`` for one line's steps, given with their index."""

    def score(self, position: Position) -> int:
        """The points that the game has if it ends here."""

    def is_won(self, position: Position) -> bool:
        """Whether the game has been won."""


class Registry:
    """The games on offer, by name."""

    def __init__(self, games: Iterable[Game[Any]]) -> None:
        self._games = {game.name: game for game in games}

    def __iter__(self) -> Iterator[Game[Any]]:
        return iter(self._games.values())

    def __contains__(self, name: object) -> bool:
        return name in self._games

    def __getitem__(self, name: str) -> Game[Any]:
        if name not in self._games:
            raise UnreadableError(
                "unknown_game",
                phrase(
                    "There is no game called {name}. The games are: {games}.",
                    name=quoted(name),
                    games=", ".join(self._games),
                ),
            )
        return self._games[name]


def check_level(level: object, levels: Iterable[int]) -> int:
    """Return the level if it is one of those on offer."""
    offered = list(levels)
    if type(level) is not int or level not in offered:
        raise UnreadableError(
            "unknown_level",
            phrase(
                "There is no level {level}. The levels are: {levels}.",
                level=quoted(level),
                levels=", ".join(map(str, offered)),
            ),
        )
    return level
