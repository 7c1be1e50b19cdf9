"""Playing cards, and the pack for each level."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase, quoted

RANKS = "A23456789TJQK"
SUITS = "SHDC"
SYMBOLS = "♠♥♦♣"
ACE, KING = 1, 13
SETS = 8

#: The suits in play at each level.
LEVEL_SUITS = {1: "S", 2: "SH", 4: "SHDC"}


class Card(NamedTuple):
    """A card. ``rank`` runs from 1 (ace) to 13 (king), and ``suit`` is a letter of ``SHDC``."""

    rank: int
    suit: str

    @property
    def face(self) -> str:
        """The card as its corner shows it, such as ``10♥``."""
        return RANKS[self.rank - 1].replace("T", "10") + SYMBOLS[SUITS.index(self.suit)]

    @property
    def is_red(self) -> bool:
        return self.suit in "HD"

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    def __repr__(self) -> str:
        return f"<Card {self}>"


CARDS = {
    str(card): card
    for card in (Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
}
NAMES = {card: name for name, card in CARDS.items()}


# Phones put a variation selector after a suit, to draw it as an emoji or as text.
_LETTERS = str.maketrans(SYMBOLS + "♤♡♢♧", SUITS * 2, "\ufe0e\ufe0f")


def plain_name(name: str) -> str:
    """``TH`` for ``th``, ``10H``, ``0H`` and ``10♥``."""
    plain = name.strip().upper().translate(_LETTERS)
    return f"T{plain.partition('0')[2]}" if plain.startswith(("10", "0")) else plain


def is_rank(name: object) -> bool:
    """Whether this is a rank with no suit, which is enough at one suit."""
    return isinstance(name, str) and plain_name(name) in tuple(RANKS)


def read_card(text: object) -> Card:
    """The card that a name such as ``TH`` or ``10♥`` stands for. Suit letters are English."""
    card = CARDS.get(text) or CARDS.get(plain_name(text)) if isinstance(text, str) else None
    if card is None:
        raise UnreadableError(
            "unknown_card",
            phrase(
                "{card} is not a card. Write a rank from A23456789TJQK and a suit from SHDC.",
                card=quoted(text),
            ),
        )
    return card


def fewest_suits(cards: Sequence[Card]) -> int:
    """The easiest level whose pack holds these cards."""
    for level in LEVEL_SUITS:
        with suppress(UnreadableError):
            missing_sets(cards, level)
            return level
    # They fit none, and the level of their suits gives the most useful reason why.
    return next(n for n, suits in LEVEL_SUITS.items() if all(c.suit in suits for c in cards))


def missing_sets(cards: Iterable[Card], suits: int) -> tuple[str, ...]:
    """The suit of each set that these cards lack, if they are whole sets of that level's pack."""
    counts = Counter(cards)
    copies = SETS // suits
    for card, count in counts.items():
        if card.suit not in LEVEL_SUITS[suits]:
            raise UnreadableError(
                "wrong_suit",
                phrase(
                    "{card} is not in the pack at this level, whose suits are {suits}.",
                    card=str(card),
                    suits=", ".join(LEVEL_SUITS[suits]),
                ),
            )
        if count > copies:
            raise UnreadableError(
                "too_many_of_a_card",
                phrase(
                    "{card} appears {count} times, but the pack has only {copies}.",
                    card=str(card),
                    count=count,
                    copies=copies,
                ),
            )
    missing: list[str] = []
    for suit in LEVEL_SUITS[suits]:
        found = {card: counts[card] for card in CARDS.values() if card.suit == suit}
        usual = Counter(found.values()).most_common(1)[0][0]
        for card, count in found.items():
            if count != usual:
                raise UnreadableError(
                    "broken_set",
                    phrase(
                        "The cards do not make whole sets: the count of {card} is {count}, "
                        "but of most cards in its suit {usual}.",
                        card=str(card),
                        count=count,
                        usual=usual,
                    ),
                )
        missing += suit * (copies - usual)
    return tuple(missing)
