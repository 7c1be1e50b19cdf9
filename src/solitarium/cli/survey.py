"""``solitarium spider survey``."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from solitarium.cli.language import language
from solitarium.cli.options import SchedulerOption, check_seconds
from solitarium.cli.output import JsonOption, compiling_noted, note, progress, say, say_json
from solitarium.core.extras import require_extra
from solitarium.core.words import Phrase, counted, phrase
from solitarium.games.spider.dealing import DEFAULT_SUITS
from solitarium.survey.playing import Player, Result, Settings, read_numbers, warm_up

if TYPE_CHECKING:
    from solitarium.survey.report import Comparison, Summary

_LISTED = 30


def survey(
    numbers: Annotated[str, typer.Option(metavar="A-B", help="The first and the last deal.")],
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="The results, a line of JSON for each deal.")
    ],
    suits: Annotated[int, typer.Option(help="The level: 1, 2 or 4.")] = DEFAULT_SUITS,
    player: Annotated[
        str,
        typer.Option(
            metavar="solver|bot|MODULE:FUNCTION",
            help="The solver sees every card. The bot, or your function, sees what a player sees.",
        ),
    ] = Player.SOLVER.value,
    seconds: Annotated[
        float,
        typer.Option(
            help="The solver's CPU time for each deal, or your function's time for each answer.",
            callback=check_seconds,
        ),
    ] = 10,
    workers: Annotated[
        int | None, typer.Option(help="Local workers. [default: one a core]", min=1, max=256)
    ] = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play a range of deals on Dask, and report the win rate.

    Run the same command again to go on with a survey that was stopped. A plot of the times and the
    lines' lengths is saved as FILE.png.

    Your own player is a function that takes a View and returns the next moves. It is compared with
    the coach on the same deals. If it fails, hangs or moves illegally, it loses that game.

    Examples:
        solitarium spider survey --suits 4 --numbers 1-1000 --out four.jsonl
        solitarium spider survey --numbers 1-200 --player bot --out bot.jsonl --json
        solitarium spider survey --numbers 1-200 --player my_player:choose --out mine.jsonl
        solitarium spider survey --numbers 1-32000 --out two.jsonl --scheduler tcp://127.0.0.1:8786
    """
    settings = Settings(suits, player, None if player == Player.BOT else seconds)
    deals = read_numbers(numbers)
    require_extra("survey", "distributed", "matplotlib")
    from solitarium.survey import report, results_file
    from solitarium.survey.player_process import PlayerProcess

    if settings.is_own_player and scheduler is None:
        PlayerProcess(player).close()  # to refuse a wrong name before any file or worker is made
    found = results_file.resume(out, settings)
    if left := [number for number in deals if number not in found]:
        with progress(phrase("Playing deals"), len(deals), len(deals) - len(left)) as advance:
            for batch in _played(settings, left, out, scheduler, workers):
                found.update((result.number, result) for result in batch)
                advance(len(batch))
    results = [found[number] for number in deals]
    summary, picture = report.summarize(results), out.with_name(f"{out.name}.png")
    report.plot(results, picture, language())
    versus = report.compare(results) if settings.is_own_player else None
    if as_json:
        figures = asdict(summary) | (asdict(versus) if versus else {})
        say_json({**asdict(settings), **figures, "plot": str(picture)})
        return
    for line in (*_in_words(summary, player), *(_against_coach(versus, results) if versus else ())):
        say(line)
    say(phrase("The plot is in {file}.", file=str(picture)))


def _played(
    settings: Settings, numbers: list[int], out: Path, scheduler: str | None, workers: int | None
) -> Iterator[list[Result]]:
    from solitarium.survey import cluster, running

    if scheduler is None:
        with compiling_noted():  # here, or each worker would compile for itself
            warm_up(settings)
    with cluster.connect(scheduler, workers) as client:
        if not cluster.threads(client):
            note(phrase("Waiting for a worker to join the cluster."))
        yield from running.run(client, settings, numbers, out)


def _in_words(summary: "Summary", player: str) -> Iterator[Phrase]:
    yield counted(
        "Won {won} of {count} deal: {rate}% (95% confidence interval: {low}% to {high}%).",
        "Won {won} of {count} deals: {rate}% (95% confidence interval: {low}% to {high}%).",
        summary.deals,
        won=summary.won,
        rate=f"{summary.win_rate:.6g}",
        low=f"{summary.interval[0]:.3f}",
        high=f"{summary.interval[1]:.3f}",
    )
    yield phrase(
        "Seconds for a deal: median {median}, mean {mean}, longest {most}.",
        median=f"{summary.median_seconds:.4f}",
        mean=f"{summary.mean_seconds:.4f}",
        most=f"{summary.most_seconds:.4f}",
    )
    if summary.median_length is not None:
        yield phrase(
            "Moves in a winning line: median {median}.", median=f"{summary.median_length:g}"
        )
    if summary.unsolved and player == Player.SOLVER:
        yield phrase("Not won: {numbers}", numbers=_listed(summary.unsolved))
    if summary.impossible:
        yield phrase("Proved impossible: {numbers}", numbers=_listed(summary.impossible))


def _against_coach(versus: "Comparison", results: list[Result]) -> Iterator[Phrase | str]:
    yield phrase(
        "The coach won {won} of the same deals. Your player's rate less the coach's: "
        "{difference} points (95% confidence interval: {low} to {high}).",
        won=versus.coach_won,
        difference=f"{versus.difference:+.1f}",
        low=f"{versus.difference_interval[0]:+.1f}",
        high=f"{versus.difference_interval[1]:+.1f}",
    )
    for cause, count in versus.causes.items():
        first = next(result for result in results if result.cause == cause)
        yield phrase(
            "Lost by {cause}: {count}, first at deal {number}.",
            cause=cause,
            count=count,
            number=first.number,
        )
        if first.detail:
            yield f"  {first.detail}"


def _listed(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers[:_LISTED])) + ", …" * (len(numbers) > _LISTED)
