"""Whether a win's time may stand on a board, judged from when its actions arrived."""

import itertools
import statistics
from collections.abc import Sequence
from datetime import datetime

MIN_MEAN_SECONDS = 0.4
MIN_MEDIAN_SECONDS = 0.15
MIN_SPREAD = 0.1


def ranked_time(arrivals: Sequence[datetime]) -> int | None:
    """Milliseconds from the first action to the last, or nothing if the pace was not a person's.

    Pauses count, or one could think with the clock stopped. No single gap is judged, because moves
    queued on a bad connection arrive together.
    """
    gaps = [(after - before).total_seconds() for before, after in itertools.pairwise(arrivals)]
    if len(gaps) < 2:
        return None
    lower, median, upper = statistics.quantiles(gaps, n=4)
    too_fast = statistics.fmean(gaps) < MIN_MEAN_SECONDS
    mostly_bursts = median < MIN_MEDIAN_SECONDS
    too_even = upper - lower < MIN_SPREAD * median
    return None if too_fast or mostly_bursts or too_even else round(1000 * sum(gaps))
