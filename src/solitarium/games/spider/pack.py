"""Counting a position's cards against the pack: which are left, and which sets are finished."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement

from solitarium.core.errors import UnreadableError
from solitarium.core.words import Phrase, phrase
from solitarium.games.spider.cards import CARDS, KING, LEVEL_SUITS, SETS, UNKNOWN, Card
from solitarium.games.spider.moves import COLUMNS

PACK = SETS * KING

#: The ten columns, each from its buried end, and then the stock.
Piles = Sequence[Sequence[Card]]


def cards_left(suits: int, sets: Iterable[str], named: Iterable[Card]) -> tuple[Card, ...]:
    """The level's pack, less the finished sets and the named cards, in a fixed order."""
    gone, counts = Counter(sets), Counter(named)
    return tuple(
        card
        for card in CARDS.values()
        if card.suit in LEVEL_SUITS[suits]
        for _ in range(SETS // suits - gone[card.suit] - counts[card])
    )


def fewest_suits(cards: Iterable[Card]) -> int:
    """The easiest level that has the suits of these cards. It has the most copies of each, too."""
    found = {card.suit for card in cards if card != UNKNOWN}
    return next(level for level, suits in LEVEL_SUITS.items() if found <= set(suits))


def finished_sets(piles: Piles, suits: int, named: Sequence[str] | None = None) -> tuple[str, ...]:
    """The suit of each set that the piles lack. ``named`` are those that the position states."""
    counts = Counter(card for pile in piles for card in pile)
    total, unknown = counts.total(), counts.pop(UNKNOWN, 0)
    _check_copies(piles, counts, suits, ())
    possible = _sets_with_room(counts, total, suits) if unknown else [_missing(counts, suits)]
    if named is not None and sorted(named) in map(sorted, possible):
        return tuple(named)
    if named is not None:
        _check_copies(piles, counts, suits, named)
        raise wrong_sets(" ".join(named) or "0", total)
    if not possible:
        raise UnreadableError(
            "wrong_sets",
            phrase(
                "There are {count} cards, but their copies leave no room for the finished sets.",
                count=total,
            ),
        )
    if len(possible) > 1:
        raise UnreadableError(
            "sets_not_named",
            phrase(
                "The cards do not show which sets are finished. Name them, as in “Sets: {sets}”.",
                sets=" ".join(CARDS[f"A{suit}"].face[-1] for suit in possible[0]),
                count=len(possible[0]),
            ),
        )
    return possible[0]


def wrong_sets(named: object, total: int) -> UnreadableError:
    return UnreadableError(
        "wrong_sets",
        phrase(
            "The finished sets are given as {sets}, which does not fit the {count} cards in play.",
            sets=named,
            count=total,
        ),
    )


def place_of(column: int | None, depth: int) -> Phrase:
    """Where a card lies: in a column or else in the stock, at a depth that counts from 1."""
    if column is None:
        return phrase("The stock, card {depth}", column=None, depth=depth)
    return phrase("Column {column}, card {depth}", column=column, depth=depth)


def _check_copies(piles: Piles, counts: Counter[Card], suits: int, sets: Sequence[str]) -> None:
    for card, count in counts.items():
        gone = sets.count(card.suit)
        copies = max(SETS // suits - gone, 0) if card.suit in LEVEL_SUITS[suits] else 0
        if count <= copies:
            continue
        places = [
            (number if number <= COLUMNS else None, depth)
            for number, pile in enumerate(piles, 1)
            for depth, each in enumerate(pile, 1)
            if each == card
        ]
        column, depth = places[copies]
        facts = {"card": str(card), "column": column, "depth": depth, "places": places}
        code = "too_many_of_a_card"
        if card.suit not in LEVEL_SUITS[suits]:
            code = "wrong_suit"
            reason = phrase(
                "{card} is not in the pack at this level, whose suits are {suits}.",
                suits=", ".join(LEVEL_SUITS[suits]),
                **facts,
            )
        elif gone:
            reason = phrase(
                "There are too many of {card}: {count} in play, where the finished sets leave "
                "{copies}.",
                count=count,
                copies=copies,
                **facts,
            )
        else:
            reason = phrase(
                "{card} appears {count} times, but the pack has only {copies}.",
                count=count,
                copies=copies,
                **facts,
            )
        raise UnreadableError(code, reason).at(place_of(column, depth))


def _sets_with_room(counts: Counter[Card], total: int, suits: int) -> list[tuple[str, ...]]:
    """Every choice of finished sets that leaves the named cards in the pack."""
    if total % KING or total > PACK:
        raise UnreadableError(
            "wrong_count",
            phrase(
                "There are {count} cards, with the unknown ones. There must be 104, less 13 for "
                "each finished set. Check the face-down cards, and the deals left (“Deals: 3”).",
                count=total,
            ),
        )
    return [
        sets
        for sets in combinations_with_replacement(LEVEL_SUITS[suits], SETS - total // KING)
        if all(counts[card] + sets.count(card.suit) <= SETS // suits for card in CARDS.values())
    ]


def _missing(counts: Counter[Card], suits: int) -> tuple[str, ...]:
    """The sets that are missing, where every card is known."""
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
        missing += suit * (SETS // suits - usual)
    return tuple(missing)
