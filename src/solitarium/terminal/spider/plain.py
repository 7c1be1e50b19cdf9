"""Spider in words, for play by typed lines."""

from solitarium.core.words import Phrase, phrase, verbatim
from solitarium.games.spider.moves import Move
from solitarium.games.spider.printing import write_columns
from solitarium.games.spider.rules import View

HOW_TO_TYPE = phrase("Type 3-7 to move from column 3 to column 7, 3-7x2 for two cards, or deal.")
STUCK = phrase("Stuck: no card can be turned, and no set finished.")


def describe(view: View, language: str) -> str:
    """The columns, the stock and the sets."""
    counts = phrase(
        "Deals left: {deals}. Sets: {sets} of 8.", deals=view.deals, sets=len(view.sets)
    )
    lines = [*write_columns(view), counts.words(language)]
    return "\n".join([*lines, STUCK.words(language)] if view.is_stuck else lines)


def typed(move: Move) -> Phrase:
    """A move as the reader would type it."""
    return phrase("deal") if move.is_deal else verbatim(str(move))
