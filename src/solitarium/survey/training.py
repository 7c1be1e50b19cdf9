"""Training the coach: workers play, and this process learns from their games."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from threadpoolctl import threadpool_limits

from solitarium.core.words import phrase
from solitarium.solvers.spider.coach.network import Record
from solitarium.solvers.spider.coach.selfplay import Experience, Practice, practise
from solitarium.solvers.spider.coach.training import Course
from solitarium.survey import cluster
from solitarium.survey.report import GREEN

CURVE = "curve.png"
POINTS = 60

_SECONDS_BETWEEN_SAVES = 30


def run(course: Course, client: Any | None, folder: Path, language: str) -> Iterator[int]:
    """Yield each number of games newly learned from. With no client, they are played here."""
    tasks = iter(course.next_task, None)
    played = map(_play, tasks) if client is None else cluster.results(client, _play, tasks)
    saved = time.monotonic()
    with threadpool_limits(1):  # the matrices are small, and the other cores are playing
        for experience in played:
            before = course.games
            course.learn(experience)
            if time.monotonic() > saved + _SECONDS_BETWEEN_SAVES:
                _save(course, folder, language)
                saved = time.monotonic()
            yield course.games - before
    _save(course, folder, language)


def _play(task: tuple[Record, Practice]) -> Experience:
    return practise(*task)


def _save(course: Course, folder: Path, language: str) -> None:
    course.save(folder)
    figure = Figure(figsize=(7, 3.2), dpi=100, layout="constrained")
    axes = figure.subplots()
    axes.plot(*zip(*course.curve(POINTS), strict=True), color=GREEN, marker=".")
    axes.set(xlabel=phrase("Games played").words(language))
    axes.set(ylabel=phrase("Won in practice, %").words(language))
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(folder / CURVE, format="png")
