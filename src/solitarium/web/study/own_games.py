"""Which of a player's running games a position is from.

Only cards that the player has been shown are compared. If a hidden one counted, the answer would
confirm a guess about it.
"""

from collections.abc import Iterable, Sequence
from itertools import permutations

from solitarium.core.session import Status
from solitarium.games.spider.cards import SUITS, Card
from solitarium.games.spider.moves import COLUMNS
from solitarium.games.spider.rules import View
from solitarium.web.accounts.models import Player
from solitarium.web.play.models import StoredGame

#: With fewer cards unseen, unrelated games too often have the same ones in sight.
_ENOUGH_UNSEEN = 10


def games_showing(player: Player, view: View) -> list[StoredGame]:
    """The player's running games of Spider that show these cards."""
    running = player.games.filter(game="spider", ended=None, status=Status.PLAYING)
    return [
        stored
        for stored in running
        if not stored.is_waiting and shows_same_cards(stored.read_position().view, view)
    ]


def shows_same_cards(game: View, asked: View) -> bool:
    """Whether the face-up cards are the game's, in any order of columns and of suits.

    While enough are unseen, they may lie anywhere. So a move that shows no card hides nothing,
    and nor does one that the table has yet to send.
    """
    is_loose = COLUMNS * game.deals + sum(hidden for hidden, _ in game.columns) >= _ENOUGH_UNSEEN
    own, other = (
        [(card,) for _, cards in view.columns for card in cards]
        if is_loose
        else [cards for _, cards in view.columns]
        for view in (game, asked)
    )
    if _renamed(own, "----") != _renamed(other, "----"):
        return False
    wanted = _renamed(other, SUITS)
    return any(_renamed(own, order) == wanted for order in permutations(SUITS))


def _renamed(piles: Iterable[Sequence[Card]], suits: Sequence[str]) -> list[list[tuple[int, str]]]:
    """The piles in a fixed order, with other names for the suits."""
    names = dict(zip(SUITS, suits, strict=True))
    return sorted([(card.rank, names[card.suit]) for card in pile] for pile in piles)
