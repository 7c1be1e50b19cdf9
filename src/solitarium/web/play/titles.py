"""What a stored game's level, kind and status are called."""

from solitarium.core.game import OWN_DECK
from solitarium.core.session import Status
from solitarium.core.words import Phrase, phrase
from solitarium.web.play.models import Kind
from solitarium.web.play.rules import games

KINDS = {
    Kind.SHUFFLED: phrase("Shuffled deals"),
    Kind.DAILY: phrase("Daily deals"),
    Kind.CHOSEN: phrase("Chosen deals"),
    Kind.ROOM: phrase("Games in rooms"),
}
RESULTS = {
    Status.PLAYING: phrase("In progress"),
    Status.WON: phrase("Victory"),
    Status.LOST: phrase("Defeat"),
    Status.SKIPPED: phrase("Skipped"),
}


def level_title(game: str, level: int) -> Phrase:
    """The host may since have removed the deck that had the level."""
    if level == OWN_DECK:
        return phrase("Own deck")
    return games()[game].levels.get(level, phrase("Level {level}", level=level))
