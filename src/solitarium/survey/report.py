"""What a survey found: its figures and its plot."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from solitarium.core.confidence import paired_interval, wilson_interval
from solitarium.core.words import phrase
from solitarium.solvers.advice import Outcome
from solitarium.survey.playing import Result

GREEN = "#1f7a4d"


@dataclass(frozen=True)
class Summary:
    deals: int
    won: int
    win_rate: float  #: as a percentage
    interval: tuple[float, float]  #: Wilson's, at 95%
    median_seconds: float
    mean_seconds: float
    most_seconds: float
    median_length: float | None  #: of the lines that won
    unsolved: list[int]  #: every deal that was not won
    impossible: list[int]  #: those of them that were proved so


def summarize(results: Sequence[Result]) -> Summary:
    seconds = [result.seconds for result in results]
    lengths = [result.length for result in results if result.won]
    low, high = wilson_interval(len(lengths), len(results))
    return Summary(
        deals=len(results),
        won=len(lengths),
        win_rate=100 * len(lengths) / len(results),
        interval=(round(100 * low, 4), round(100 * high, 4)),
        median_seconds=round(statistics.median(seconds), 6),
        mean_seconds=round(statistics.fmean(seconds), 6),
        most_seconds=max(seconds),
        median_length=statistics.median(lengths) if lengths else None,
        unsolved=[result.number for result in results if not result.won],
        impossible=[result.number for result in results if result.outcome == Outcome.IMPOSSIBLE],
    )


@dataclass(frozen=True)
class Comparison:
    """Someone's own player against the coach, on the same deals."""

    coach_won: int
    only_player_won: int
    only_coach_won: int
    difference: float  #: the player's win rate less the coach's, in percentage points
    difference_interval: tuple[float, float]  #: at 95%
    causes: dict[str, int]  #: how many of the player's games were lost in each way


def compare(results: Sequence[Result]) -> Comparison:
    ahead = sum(result.won and not result.coach_won for result in results)
    behind = sum(bool(result.coach_won) and not result.won for result in results)
    low, high = paired_interval(ahead, behind, len(results))
    return Comparison(
        coach_won=sum(bool(result.coach_won) for result in results),
        only_player_won=ahead,
        only_coach_won=behind,
        difference=100 * (ahead - behind) / len(results),
        difference_interval=(round(100 * low, 4), round(100 * high, 4)),
        causes=dict(Counter(result.cause for result in results if result.cause).most_common()),
    )


def plot(results: Sequence[Result], path: Path, language: str) -> None:
    """Draw the spread of the times, and of the lengths of the winning lines."""
    figure = Figure(figsize=(9, 3.2), dpi=100, layout="constrained")
    times, lengths = figure.subplots(1, 2)
    seconds = [max(result.seconds, 1e-5) for result in results]
    bins = np.geomspace(min(seconds) / 1.2, max(seconds) * 1.2, 50).tolist()
    times.hist(seconds, bins, color=GREEN, log=True)
    times.set(xscale="log", xlabel=phrase("Seconds for a deal").words(language))
    times.set_ylim(bottom=0.5)
    moves = [result.length for result in results if result.won]
    edges = range(min(moves, default=0), max(moves, default=0) + 5, 4)
    lengths.hist(moves, edges, color=GREEN)
    lengths.set(xlabel=phrase("Moves in a winning line").words(language))
    for axes in (times, lengths):
        axes.set(ylabel=phrase("Number of deals").words(language))
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, format="png")
