"""Keeping the tallies, in the same transaction that ends each game."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from solitarium.core.session import Status
from solitarium.web.accounts.models import Player
from solitarium.web.play.models import Kind, StoredGame
from solitarium.web.stats.models import Result, Tally


def count_game(stored: StoredGame, **_: object) -> None:
    """Add a game that has just ended, unless it was a study or practice."""
    if stored.study or stored.is_practice:
        return
    tally, _created = Tally.objects.select_for_update().get_or_create(
        player_id=stored.player_id, game=stored.game, level=stored.level, kind=stored.kind
    )
    if result := _add(tally, stored):
        result.save(force_insert=True)
    tally.save()


def ended_games(
    player: Player, game: str, level: int, kind: str, since: datetime | None
) -> QuerySet[StoredGame]:
    games = player.games.filter(game=game, level=level, kind=kind, study=False)
    return games.filter(ended__gte=since) if since else games.filter(ended__isnull=False)


def recount(
    player: Player, game: str, level: int, kind: str, since: datetime | None = None
) -> None:
    """Make one tally afresh, or add the games from a moment on, all of which it must lack.

    Streaks depend on order, so two tallies cannot simply be added.
    """
    which: dict[str, Any] = {"player": player, "game": game, "level": level, "kind": kind}
    if since is None:
        Tally.objects.filter(**which).delete()
    ended = ended_games(player, game, level, kind, since).order_by("ended")
    read = [
        "status",
        "assisted",
        "score",
        "moves",
        "milliseconds",
        "day",
        "ended",
        "kind",
        "player",
    ]
    read += ["game", "level", "deal"] if kind in (Kind.CHOSEN, Kind.ROOM) else []
    if games := [stored for stored in ended.only(*read) if not stored.is_practice]:
        tally, _created = Tally.objects.select_for_update().get_or_create(**which)
        Result.objects.bulk_create(filter(None, (_add(tally, stored) for stored in games)))
        tally.save()


def least(record: int | None, value: int) -> int:
    return value if record is None else min(record, value)


def _add(tally: Tally, stored: StoredGame) -> Result | None:
    assert stored.ended is not None
    if stored.status == Status.SKIPPED:
        tally.skipped += 1
        return None
    tally.best_score = max(tally.best_score, stored.score)
    tally.total_score += stored.score
    won = stored.status == Status.WON
    # A room's short game would set times that no full game could beat.
    is_timed = won and not (stored.kind == Kind.ROOM and stored.goal)
    if is_timed:
        tally.best_milliseconds = least(tally.best_milliseconds, stored.milliseconds)
        tally.fewest_moves = least(tally.fewest_moves, stored.moves)
    if won:
        tally.won += 1
        tally.clean_won += stored.is_clean_win
        tally.streak += tally.kind != Kind.DAILY or stored.day == stored.ended.date()
        tally.best_streak = max(tally.best_streak, tally.streak)
    else:
        tally.lost += 1
        tally.streak = 0
    return Result(
        tally=tally,
        number=tally.decided,
        won=tally.won,
        ended=stored.ended,
        milliseconds=stored.milliseconds if is_timed else None,
    )
