"""What runs inside an advising process. It imports nothing of Django."""

import os
import signal
import sys
from typing import Any

from solitarium.core.session import History
from solitarium.games import load_games
from solitarium.solvers import turning_point
from solitarium.solvers.advice import Review, advisor_for
from solitarium.web.processes import end_with_parent, keep_to

_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


def prepare(cores: list[int]) -> None:
    """Give way to the web workers, and never outlive the one that started this process."""
    keep_to(cores)  # the web worker may have kept to one
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(19)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process of the terminal
    end_with_parent()


def call(game: str, question: str, *arguments: Any) -> Any:
    """Call the function of that name in a game's advisor."""
    return getattr(advisor_for(game), question)(*arguments)


def look_back(
    game: str, deal: str, packed: list[str], seconds: float
) -> turning_point.TurningPoint:
    """Where in a line of packed positions the game could last be won."""
    unpack, outlook = load_games()[game].unpack, advisor_for(game).outlook
    return turning_point.find_turning_point(
        lambda step, left: outlook(unpack(step, deal), left), packed, seconds
    )


def review(game: str, deal: str, packed: list[str], moves: list[str]) -> Review[object] | None:
    """The coach's view of a line of packed positions."""
    unpack = load_games()[game].unpack
    return advisor_for(game).review([unpack(step, deal) for step in packed], moves)


def play_out(game: str, deal: str, seconds: float) -> tuple[bool, int, int] | None:
    """Whether the coach wins a packed deal, its score and its count of moves."""
    rules = load_games()[game]
    moves = advisor_for(game).play_out(rules.unpack(deal), seconds)
    if moves is None:
        return None
    end = History(rules, rules.unpack(deal), map(str, moves)).session.step
    return rules.is_won(end.position), rules.score(end.position), end.moves
