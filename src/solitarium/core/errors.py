"""Errors carry a code and facts. Their words are chosen at the edge, in the reader's language."""

from collections.abc import Mapping
from typing import Self

from solitarium.core.words import Phrase, Quoted, phrase


class SolitariumError(Exception):
    """Something a user can put right. ``code`` names the cause for programs."""

    def __init__(self, code: str, reason: Phrase) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason

    @property
    def facts(self) -> Mapping[str, object]:
        """What the message mentions, such as the ``column`` at fault."""
        return {
            name: fact[1:-1] if isinstance(fact, Quoted) else fact
            for name, fact in self.reason.facts.items()
        }

    def words(self, language: str = "en") -> str:
        """The message in English (``en``), Spanish (``es``) or Italian (``it``)."""
        return self.reason.words(language)

    def at(self, place: Phrase) -> Self:
        """The same error, told with the place where it was found, such as a line of a file."""
        located = phrase(
            "{place}: {reason}", **{**self.facts, "place": place, "reason": self.reason}
        )
        return type(self)(self.code, located)

    def __str__(self) -> str:
        return self.words()


class UnreadableError(SolitariumError, ValueError):
    """The input is not a card, a move, a position or whatever else was expected."""


class IllegalMoveError(SolitariumError, ValueError):
    """The move can be read, but the rules do not allow it here."""
