"""The coach: a Spider player that sees only what a person sees.

NumPy and Numba load, and the weights are read, when it is first asked to think.
"""

from solitarium.solvers.spider.coach.bot import BotGame, play, warm_up
from solitarium.solvers.spider.coach.chances import CALIBRATED, chance
from solitarium.solvers.spider.coach.hints import explained, hint
from solitarium.solvers.spider.coach.reviews import review, review_line

__all__ = [
    "CALIBRATED",
    "BotGame",
    "chance",
    "explained",
    "hint",
    "play",
    "review",
    "review_line",
    "warm_up",
]
