"""Playing cards, and their names."""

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
        if not self.rank:
            return str(self)
        return RANKS[self.rank - 1].replace("T", "10") + SYMBOLS[SUITS.index(self.suit)]

    @property
    def is_red(self) -> bool:
        return self.suit in "HD"

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit if self.rank else "??"

    def __repr__(self) -> str:
        return f"<Card {self}>"


CARDS = {
    str(card): card
    for card in (Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
}
#: Stands for a face-down or stock card that is not known.
UNKNOWN = Card(0, "?")
NAMES = {card: str(card) for card in (*CARDS.values(), UNKNOWN)}


# Phones put a variation selector after a suit, to draw it as an emoji or as text.
_LETTERS = str.maketrans(SYMBOLS + "♤♡♢♧", SUITS * 2, "\ufe0e\ufe0f")


def plain_name(name: str) -> str:
    """``TH`` for ``th``, ``10H``, ``0H`` and ``10♥``."""
    plain = name.strip().upper().translate(_LETTERS)
    return f"T{plain.partition('0')[2]}" if plain.startswith(("10", "0")) else plain


def is_rank(name: object) -> bool:
    """Whether this is a rank with no suit, which is enough at one suit."""
    return isinstance(name, str) and plain_name(name) in tuple(RANKS)


def with_suit(name: object, suits: int) -> object:
    """The name, with a spade added if it is a rank alone at one suit."""
    return f"{str(name).strip()}S" if suits == 1 and is_rank(name) else name


def is_unknown(name: object) -> bool:
    """Whether this is how a card that is not known is written."""
    return isinstance(name, str) and name.strip() in ("??", "?", "¿?")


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
