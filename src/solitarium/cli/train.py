"""``solitarium spider train``."""

import math
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from solitarium.cli.language import language
from solitarium.cli.options import SchedulerOption
from solitarium.cli.output import JsonOption, compiling_noted, progress, say, say_json
from solitarium.core.extras import require_extra
from solitarium.core.game import check_level
from solitarium.core.words import phrase
from solitarium.games.spider.cards import LEVEL_SUITS
from solitarium.games.spider.dealing import DEFAULT_SUITS


def train(
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="For the checkpoint, the weights and the curve.")
    ],
    suits: Annotated[int, typer.Option(help="The level: 1, 2 or 4.")] = DEFAULT_SUITS,
    games: Annotated[
        int, typer.Option(help="Games in the whole course.", min=100, max=10**9)
    ] = 100_000,
    effort: Annotated[
        int, typer.Option(help="Positions that each search judges.", min=5, max=1000)
    ] = 40,
    rate: Annotated[
        float, typer.Option(help="The rate of learning at the start.", min=2e-5, max=0.01)
    ] = 8e-4,
    revisits: Annotated[
        int, typer.Option(help="Replays from doubtful positions, for each game.", min=0, max=4)
    ] = 0,
    hindsight: Annotated[
        int, typer.Option(help="The percentage of a target that later play sets.", min=0, max=100)
    ] = 0,
    start: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Start from these weights. [default: random ones]"),
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(help="Local workers; 0 plays here. [default: one a core]", min=0, max=256),
    ] = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Train the coach's network for one level, by self-play on Dask.

    It saves twice a minute. Run the same command again to go on with a course that was stopped,
    or raise --games to extend it.

    Examples:
        solitarium spider train --suits 4 --games 500000 --out four
        solitarium spider train --suits 2 --start four/weights.npz --out two --workers 0
    """
    check_level(suits, LEVEL_SUITS)
    if math.isnan(rate):
        raise typer.BadParameter(str(rate), param_hint="--rate")
    require_extra("survey", "distributed", "matplotlib", "threadpoolctl")
    from solitarium.solvers.spider.coach.network import load_weights, untrained
    from solitarium.solvers.spider.coach.selfplay import Practice, practise
    from solitarium.solvers.spider.coach.training import WEIGHTS, Course, Plan
    from solitarium.survey import cluster, training

    network = untrained(seed=0) if start is None else load_weights(start)
    course = Course.open(out, Plan(suits, games, effort, rate, revisits, hindsight / 100), network)
    out.mkdir(parents=True, exist_ok=True)
    with compiling_noted():  # here, or each worker would compile for itself
        practise(network, Practice(suits, games=1, effort=effort, seed=0))
    alone = workers == 0 and scheduler is None
    with (
        nullcontext() if alone else cluster.connect(scheduler, workers) as client,
        progress(phrase("Training the coach"), games, course.games) as advance,
    ):
        for learned in training.run(course, client, out, language()):
            advance(learned)
    won, weights, curve = course.curve(training.POINTS)[-1][1], out / WEIGHTS, out / training.CURVE
    if as_json:
        say_json(
            {"games": course.games, "win_rate": won, "weights": str(weights), "plot": str(curve)}
        )
    else:
        say(
            phrase(
                "After {games} games it wins {rate}% in practice. The weights are in {file}.",
                games=course.games,
                rate=f"{won:.1f}",
                file=str(weights),
            )
        )
        say(phrase("The plot is in {file}.", file=str(curve)))
