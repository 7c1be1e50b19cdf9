"""From an owner's choices to the cards of a round."""

from solitarium.core.errors import UnreadableError
from solitarium.core.fairness import fair_deal, new_secret
from solitarium.core.game import OWN_DECK, check_level
from solitarium.core.shuffling import read_number
from solitarium.core.words import phrase
from solitarium.web.accounts.models import Player
from solitarium.web.play.rules import games
from solitarium.web.roma import decks
from solitarium.web.rooms.choices import MAX_MINUTES, Choices
from solitarium.web.rooms.models import Round


def deal_round(owner: Player, asked: Choices) -> Round:
    """A round with its cards, not yet stored or in a room. It may wait for the solver."""
    rules = games()[asked.game].with_goal(asked.goal)
    if asked.minutes is not None and not 1 <= asked.minutes <= MAX_MINUTES:
        reason = phrase("A time limit is from 1 to {limit} minutes.", limit=MAX_MINUTES)
        raise UnreadableError("bad_time_limit", reason)
    new = Round(chosen=asked.model_dump())
    if not isinstance(asked.help, bool):
        new.chosen["help"] = sorted(set(asked.help))
    if asked.deck is not None:
        if rules.name != "roma" or asked.number is not None:
            reason = phrase("A deck of your own is for Roma, and has no numbered deals.")
            raise UnreadableError("two_deals", reason)
        deck = decks.find(owner, asked.deck)
        new.deal = decks.won_deal(deck, asked.goal)
        new.chosen |= {"level": OWN_DECK, "deck_name": deck.name}
        return new
    level = check_level(rules.default_level if asked.level is None else asked.level, rules.levels)
    new.chosen["level"] = level
    if asked.number is None:
        new.secret = new_secret()
        new.deal = rules.pack(fair_deal(rules, level, new.secret, ""))
    else:
        number = read_number(asked.number)
        new.chosen["number"], new.deal = str(number), rules.pack(rules.deal(level, number))
    return new
