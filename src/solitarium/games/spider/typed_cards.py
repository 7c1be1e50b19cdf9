"""Cards as people write them: ``10♥``, ``th``, and the letters of Spanish and Italian."""

from collections.abc import Sequence
from functools import lru_cache

from solitarium.core.errors import UnreadableError
from solitarium.core.records import on_line
from solitarium.core.words import LANGUAGES, phrase, quoted
from solitarium.games.spider.cards import RANKS, SUITS, UNKNOWN, Card, is_unknown, plain_name

#: Spades, hearts, diamonds and clubs. C is a club in English, and a heart in the other two.
_SUIT_LETTERS = {"en": SUITS, "es": "PCDT", "it": "PCQF"}
_TENS = {"en": "T", "es": "TD", "it": "T"}
_LONGEST_NAME = 3


def read_cards(names: Sequence[tuple[int, str]], language: str | None) -> list[Card]:
    """The cards of one position, each given with its line, all read in the same language.

    The letters usually fit one language only. Where they fit more, ``language`` decides.
    """
    readings = {code: [_card(name, code) for _, name in names] for code in _SUIT_LETTERS}
    best = min(readings, key=lambda code: (readings[code].count(None), code != language))
    if None in readings[best]:
        line, name = names[readings[best].index(None)]
        raise on_line(_not_a_card(name, best), line)
    if best != language:
        for other in (cards for cards in readings.values() if None not in cards):
            for (line, name), one, another in zip(names, readings[best], other, strict=True):
                if one != another:
                    raise on_line(_ambiguous(name), line)
    return [card for card in readings[best] if card]


def is_card(name: str) -> bool:
    """Whether this is a named card in any language."""
    return not is_unknown(name) and any(_card(name, code) for code in _SUIT_LETTERS)


def _card(name: str, language: str) -> Card | None:
    return _short_card(name, language) if len(name) <= _LONGEST_NAME else None


@lru_cache(maxsize=1024)
def _short_card(name: str, language: str) -> Card | None:
    if is_unknown(name):
        return UNKNOWN
    plain = plain_name(name)
    if len(plain) != 2:
        return None
    rank = RANKS.find("T" if plain[0] in _TENS[language] else plain[0]) + 1
    is_letter = name[-1].isascii()
    suit = (_SUIT_LETTERS[language] if is_letter else SUITS).find(plain[1])
    return Card(rank, SUITS[suit]) if rank and suit >= 0 else None


def _not_a_card(name: str, language: str) -> UnreadableError:
    if set(name) == {"?"}:
        reason = phrase("Write ?? for each unknown card, with a space between them.")
    else:
        reason = phrase(
            "{card} is not a card. Write a rank (A, 2 to 10, J, Q, K) and a suit: "
            "♠ ♥ ♦ ♣, or {letters} ({language}).",
            card=quoted(name),
            letters=" ".join(_SUIT_LETTERS[language]),
            language=LANGUAGES[language],
        )
    return UnreadableError("unknown_card", reason)


def _ambiguous(name: str) -> UnreadableError:
    return UnreadableError(
        "ambiguous_suit",
        phrase(
            "{card} is ambiguous: C means clubs in English, but hearts in Spanish and Italian. "
            "Give the language (en, es or it), or write ♣ or ♥.",
            card=quoted(name),
        ),
    )
