"""Keeping the standings, in the same transaction that ends each game."""

from datetime import timedelta

from solitarium.core.confidence import wilson_interval
from solitarium.core.session import Status
from solitarium.web.accounts.models import Player
from solitarium.web.competition.models import Standing
from solitarium.web.competition.pace import ranked_time
from solitarium.web.competition.periods import Period, daily_key, period_key
from solitarium.web.play.models import StoredGame
from solitarium.web.stats.tallies import least

#: Games that the period must hold before a clean win rate is ranked.
MIN_GAMES = 10
#: A win rate's rating is in these parts of one.
RATING_SCALE = 1_000_000

_MILLISECOND = timedelta(milliseconds=1)
_DAY_MILLISECONDS = 86_400_000
_ABOVE_ANY_SCORE = 10**18
_FIGURES = ("listed", "played", "clean_won", "points", "milliseconds", "moves", "rating")


def rank_game(stored: StoredGame, **_: object) -> None:
    """Add a game that has just ended. A guest's rows are kept too, to be listed on registering.

    A player has one open game of a kind, so no two endings write the same rows at once.
    """
    if not stored.is_ranked or stored.ended is None:
        return
    if stored.day:
        keys = [daily_key(stored.day)]
    else:
        keys = [period_key(period, stored.ended.date()) for period in Period]
    which = {"player_id": stored.player_id, "game": stored.game, "level": stored.level}
    found = Standing.objects.filter(**which, period__in=keys).values("period", *_FIGURES)
    figures = {row["period"]: row for row in found}
    standings = [Standing(**which, **figures.get(key, {"period": key})) for key in keys]

    milliseconds = None
    if stored.is_clean_win:
        times = stored.actions.order_by("turn").values_list("at", "milliseconds")
        milliseconds = ranked_time([at for at, _ in times], [clock for _, clock in times])
    listed = _is_listed(Player.objects.only("name", "is_active").get(pk=stored.player_id))
    for standing in standings:
        _add(standing, stored, milliseconds)
        if stored.day:
            _rate_daily_try(standing, stored)
        else:
            standing.rating = _win_rating(standing)
        standing.listed = listed
    Standing.objects.bulk_create(
        standings,
        update_conflicts=True,
        unique_fields=("player", "game", "level", "period"),
        update_fields=_FIGURES,
    )


def relist(
    instance: Player, created: bool, update_fields: frozenset[str] | None, **_: object
) -> None:
    """Put a player who has registered on the boards, and take one who is banned off them."""
    if not created and (update_fields is None or update_fields & {"name", "is_active"}):
        listed = _is_listed(instance)
        instance.standings.exclude(listed=listed).update(listed=listed)


def strike_daily(stored: StoredGame) -> None:
    """Take a try at a daily deal off its board."""
    assert stored.day is not None
    Standing.objects.filter(
        player=stored.player_id, game=stored.game, level=stored.level, period=daily_key(stored.day)
    ).delete()


def _is_listed(player: Player) -> bool:
    return player.is_active and not player.is_guest


def _add(standing: Standing, stored: StoredGame, milliseconds: int | None) -> None:
    standing.played += 1
    if stored.score and not stored.assisted and stored.status != Status.SKIPPED:
        standing.points = (standing.points or 0) + stored.score
    if stored.is_clean_win:
        standing.clean_won += 1
        standing.moves = least(standing.moves, stored.moves)
    if milliseconds is not None:
        standing.milliseconds = least(standing.milliseconds, milliseconds)


def _win_rating(standing: Standing) -> int | None:
    """The rate that the player has shown they can keep up: the low end of its 95% interval."""
    if standing.played < MIN_GAMES or not standing.clean_won:
        return None
    return round(RATING_SCALE * wilson_interval(standing.clean_won, standing.played)[0])


def _rate_daily_try(standing: Standing, stored: StoredGame) -> None:
    """Every unassisted try with a move has a place: a win first, then points, then less time."""
    if stored.assisted or not stored.started or stored.ended is None:
        return
    standing.points = stored.score
    if not stored.is_clean_win:
        standing.milliseconds = (stored.ended - stored.actions.earliest("turn").at) // _MILLISECOND
    # A ranked try takes less than a day.
    taken = _DAY_MILLISECONDS if standing.milliseconds is None else max(standing.milliseconds, 1)
    spared = _DAY_MILLISECONDS - taken
    standing.rating = (
        standing.clean_won * _ABOVE_ANY_SCORE + stored.score * _DAY_MILLISECONDS + spared
    )
