"""From what a player asks for to the cards of a new game."""

import secrets
from typing import Any

from django.utils.translation import get_language

from solitarium.core.errors import UnreadableError
from solitarium.core.game import check_level
from solitarium.core.shuffling import draws_from, read_number
from solitarium.core.words import phrase
from solitarium.solvers.advice import advisor_for
from solitarium.web.accounts.models import Player
from solitarium.web.api import Body
from solitarium.web.play import store
from solitarium.web.play.models import Kind, StoredGame
from solitarium.web.play.rules import games


class NewGame(Body):
    """A game to start. With none of `number`, `position`, `winnable` and `daily`, it is shuffled."""

    game: str
    level: int | None = None
    number: int | str | None = None
    position: dict[str, Any] | str | None = None
    winnable: bool = False
    grade: str | None = None
    daily: bool = False


def start_game(player: Player, asked: NewGame) -> StoredGame:
    """Deal and store the game that the player asked for."""
    rules = games()[asked.game]
    level = check_level(rules.default_level if asked.level is None else asked.level, rules.levels)
    if sum((asked.number is not None, asked.position is not None, asked.winnable, asked.daily)) > 1:
        raise UnreadableError(
            "two_deals", phrase("Give at most one of number, position, winnable and daily.")
        )
    new = StoredGame(player=player, game=rules.name, level=level, kind=Kind.CHOSEN)
    if asked.position is not None:
        position = rules.read(level, asked.position, get_language())
    elif asked.number is not None or asked.winnable:
        number = (
            advisor_for(rules.name).winnable_deal(level, asked.grade, secrets.randbelow)
            if asked.winnable
            else read_number(asked.number)
        )
        new.number, position = str(number), rules.deal(level, number)
    else:
        secret = secrets.token_bytes(32)
        new.kind, new.secret = Kind.SHUFFLED, secret.hex()
        position = rules.shuffle(level, draws_from(secret))
    new.deal = rules.pack(position)
    return store.start(new)
