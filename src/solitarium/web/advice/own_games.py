"""Which of a player's running games a position is from.

Only cards that the player has been shown are compared. If a hidden one counted, the answer would
confirm a guess about it.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise, permutations

from solitarium.core.session import Status
from solitarium.games.spider.cards import SUITS
from solitarium.games.spider.moves import COLUMNS
from solitarium.games.spider.rules import View
from solitarium.web.accounts.models import Player
from solitarium.web.play import store
from solitarium.web.play.help import Help
from solitarium.web.play.models import Kind, StoredGame

#: With fewer cards unseen, unrelated games too often have the same ones in sight.
_ENOUGH_UNSEEN = 10
_ENOUGH_BREAKS = 3

_Piles = list[tuple[tuple[int, str], ...]]


def games_showing(player: Player, *views: View) -> list[StoredGame]:
    """The player's running games of Spider that show the cards of any of these."""
    running = player.games.filter(game="spider", ended=None, status=Status.PLAYING)
    return [
        stored
        for stored in running
        if not (stored.is_waiting or stored.is_past_deadline)
        and any(shows_same_cards(stored.read_position().view, view) for view in views)
    ]


def mark_originals(copy: StoredGame, kind: Help) -> None:
    """Help with a game is help with any ranked or room's game that it was copied from."""
    if copy.game != "spider" or copy.is_waiting or not (copy.kind == Kind.CHOSEN or copy.number):
        return
    views = copy.rules.unpack(copy.deal).view, copy.read_position().view
    originals = [
        stored
        for stored in games_showing(copy.player, *views)
        if stored.pk != copy.pk and stored.kind != Kind.CHOSEN
    ]
    for stored in originals:
        stored.check_allows(kind)
    for stored in originals:
        store.mark_assisted(stored)


def shows_same_cards(game: View, asked: View) -> bool:
    """Whether the face-up cards are the game's, in any order of columns and of suits.

    A move that shows no card hides nothing, and nor does one that the table has yet to send.
    """
    ranks = [sorted(card.rank for _, up in view.columns for card in up) for view in (game, asked)]
    if ranks[0] != ranks[1]:
        return False
    unseen = COLUMNS * game.deals + sum(hidden for hidden, _ in game.columns)
    other = _renamed(asked, SUITS)
    return any(
        sorted(chain(*own)) == sorted(chain(*other))
        and (unseen >= _ENOUGH_UNSEEN or own == other or _are_related(own, other))
        for own in (_renamed(game, order) for order in permutations(SUITS))
    )


def _are_related(one: _Piles, other: _Piles) -> bool:
    """Whether one has at least half of the other's breaks, and no others. No move makes a break."""
    fewer, more = sorted((_breaks(one), _breaks(other)), key=Counter.total)
    return fewer <= more and fewer.total() >= max(_ENOUGH_BREAKS, more.total() / 2)


def _breaks(piles: _Piles) -> Counter[object]:
    """Each card that does not lie on the next higher rank, with the card that it lies on."""
    pairs = (pair for pile in piles for pair in pairwise(pile))
    return Counter((under, card) for under, card in pairs if under[0] != card[0] + 1)


def _renamed(view: View, suits: Sequence[str]) -> _Piles:
    """The face-up piles in a fixed order, with other names for the suits."""
    names = dict(zip(SUITS, suits, strict=True))
    return sorted(tuple((card.rank, names[card.suit]) for card in up) for _, up in view.columns)
