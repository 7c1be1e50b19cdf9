"""When counting leaves no card unknown, the solver finds the win, and a short one."""

from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import View
from solitarium.solvers.spider.coach.views import table_of, unseen_cards


def certain_win(view: View) -> tuple[Move, ...]:
    """Moves that win, if every card is known and the solver finds any."""
    if view.deals or len(set(unseen_cards(view))) > 1:
        return ()
    from solitarium.solvers.spider.search import short_win  # compiled only when a game gets here

    return short_win(table_of(view))


def warm_up() -> None:
    """Compile or load the solver's beam."""
    from solitarium.solvers.spider.search import warm_up_beam

    warm_up_beam()
