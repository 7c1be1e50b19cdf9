"""Whether a win's time may stand on a board, judged from when its actions arrived."""

import statistics
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

MIN_MEAN_SECONDS = 0.4
MIN_MEDIAN_SECONDS = 0.15
MIN_SPREAD = 0.1
MAX_MEDIAN_BATCH = 25


def ranked_time(arrivals: Sequence[datetime], clocks: Sequence[int] = ()) -> int | None:
    """Milliseconds from the first action to the last, or nothing if the pace was not a person's.

    Actions that arrive together share the time since the request before. Pauses count, or one could
    think with the clock stopped. No single gap is judged, because a bad connection makes bursts.
    ``clocks`` has the page's own clock at each action: it can only tell against a game.
    """
    requests = Counter(arrivals)
    if len(requests) < 3:
        return None
    waits = [(after - before).total_seconds() for before, after in pairwise(requests)]
    first, *sizes = requests.values()
    gaps = [0.0] * (first - 1)
    gaps += [wait / size for wait, size in zip(waits, sizes, strict=True) for _ in range(size)]
    too_fast = statistics.fmean(gaps) < MIN_MEAN_SECONDS
    mostly_bursts = (
        statistics.median(gaps) < MIN_MEDIAN_SECONDS
        or statistics.median(requests[at] for at in arrivals) > MAX_MEDIAN_BATCH
    )
    too_even = _is_even(gaps) or _is_even(waits) or _is_even([b - a for a, b in pairwise(clocks)])
    return None if too_fast or mostly_bursts or too_even else round(1000 * sum(waits))


def _is_even(gaps: Sequence[float]) -> bool:
    if len(gaps) < 2:
        return False
    lower, median, upper = statistics.quantiles(gaps, n=4)
    return upper - lower < MIN_SPREAD * median
