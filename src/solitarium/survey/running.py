"""Playing a survey's deals on a cluster, and keeping each result as it comes."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from solitarium.survey import cluster, results_file
from solitarium.survey.playing import Result, Settings, batches, play_all


def run(
    client: Any, settings: Settings, numbers: Sequence[int], path: Path
) -> Iterator[list[Result]]:
    """Yield the results a batch at a time, each once it is in the file."""
    tasks = batches(settings, numbers, max(cluster.threads(client), 1))
    for results in cluster.results(client, partial(play_all, settings), tasks):
        results_file.append(path, settings, results)
        yield results
