"""The guesses that decide which step a search tries next. All are in log-odds of winning.

They were fitted so that a short search comes as near as it can to the value that a long one finds.
They cannot make the coach choose a worse stop, only find the best one later.
"""

import math

PRIORITIES = {
    # A stop's value is its odds of winning plus so much of the odds of its progress.
    "progress": 1.0,
    # Each move past so many costs this much more.
    "long_line": 28,
    "long_move": 0.015,
    # In a guided search, what counts against a step: each card that is not where it is wanted, and
    # for each move so far a fixed amount and a share of its cost.
    "astray": 0.15,
    "guided_move": 0.02,
    "thrift": 1.0,
    # A node's promise lies this far from its value as a stop towards its value with moves to come.
    "openness": 0.58,
    # Each empty column, up to two, multiplies the steps to try without making any of them better.
    "space": 0.14,
    # What a step is expected to gain, by what it lifts...
    "part_of_run": -0.48,
    "at_cut": 0.26,
    "whole_stair": 0.62,
    "turns": 0.71,
    "empties": 0.86,
    "swap": 1.6,
    # ...and by where it lands.
    "in_suit": 0.31,
    "off_suit": -0.1,
    "in_space": -0.18,
    # Once a step has been tried elsewhere in the search, what it gained there counts too.
    "memory": 0.9,
    "remembered_turn": 0.58,
    "remembered_space": 0.27,
    # A path that has not beaten its record by the margin runs up a debt with each step.
    "margin": -0.02,
    "debt": 0.02,
    "detour_debt": 0.5,
    # A step from a node in debt is a detour, by how little it has to do with the step before.
    "onto_source": -0.12,
    "same_source": -0.12,
    "same_target": 0.1,
    "off_target": 0.37,
    "unrelated": 0.85,
}


#: For each level: a move's least cost, what the odds of winning add, and its most.
#: Games at fewer suits are short anyway, so there a move is cheaper, and wins count for more.
_MOVE_COSTS = {1: (0.001, 0.00004, 0.1), 2: (0.001, 0.0002, 0.15), 4: (0.0022, 0.0017, 0.2)}
_WHEN_LOSING = 0.25


def move_cost(odds: float, suits: int) -> float:
    """What a move costs in a game with these log-odds of winning.

    The nearer a game is to won or lost, the less chance a gain in log-odds stands for. A player
    who is behind has more patience.
    """
    least, by_odds, most = _MOVE_COSTS[suits]
    return min(least + by_odds * (math.exp(odds) + _WHEN_LOSING * math.exp(-odds)), most)
