"""Spider, at one, two or four suits.

>>> from solitarium import spider
>>> table = spider.deal(suits=2, number=7)
>>> table = table.play(table.legal_moves[0])

The solver and the coach load Numba when they are first called, and compile once for each machine.
"""

from solitarium.core.arguments import require_type as _require_type
from solitarium.games.spider.arrangements import arrangements, count_arrangements, sample
from solitarium.games.spider.cards import UNKNOWN, Card
from solitarium.games.spider.dealing import deal
from solitarium.games.spider.moves import DEAL, Move
from solitarium.games.spider.positions import read_position, write_position
from solitarium.games.spider.printing import write_text
from solitarium.games.spider.rules import Column, SeenColumn, Table, View, require_known
from solitarium.games.spider.typed import read_text
from solitarium.solvers.advice import Hint, Mistake, Outcome, Solution, Stage
from solitarium.solvers.spider import coach as _coach
from solitarium.solvers.spider.coach import BotGame
from solitarium.solvers.spider.game_review import GameReview, review
from solitarium.solvers.spider.solver import solve
from solitarium.solvers.spider.unknown_cards import Tally

__all__ = [
    "DEAL",
    "UNKNOWN",
    "BotGame",
    "Card",
    "Column",
    "GameReview",
    "Hint",
    "Mistake",
    "Move",
    "Outcome",
    "SeenColumn",
    "Solution",
    "Stage",
    "Table",
    "Tally",
    "View",
    "arrangements",
    "bot",
    "chance",
    "count_arrangements",
    "deal",
    "hint",
    "read_position",
    "read_text",
    "review",
    "sample",
    "solve",
    "write_position",
    "write_text",
]


def hint(view: View) -> Hint[Move]:
    """The coach's moves up to the next turned card, finished set or deal, and the reason.

    It depends on the view alone. You may play all its moves, or ask again after any of them.
    """
    _require_type(view, View)
    return _coach.hint(view)


def chance(view: View) -> float:
    """The coach's chance of winning from here, from 0 to 1."""
    _require_type(view, View)
    return _coach.chance(view)


def bot(table: Table) -> BotGame:
    """Let the coach play the game out. It sees only what a player sees, and never undoes."""
    _require_type(table, Table)
    return _coach.play(require_known(table))
