"""Personal bests, daily streaks and achievements, worked out from the stored games.

Each tally remembers how far its games have been read, so a request reads only those that have ended
since the last. Ending a game costs nothing, and games of any earlier release count.
"""

import uuid
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache
from typing import NamedTuple

from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from pydantic import BaseModel, Field

from solitarium.core.game import Registry
from solitarium.core.session import Status
from solitarium.games import load_games
from solitarium.web.accounts.models import Player
from solitarium.web.http.api import say
from solitarium.web.play.models import Kind, StoredGame
from solitarium.web.stats.achievements import RULES, Feat
from solitarium.web.stats.models import Checkpoint, Tally

#: Raise this when a rule or ``Progress`` changes, and every player's games are read again.
VERSION = 1

_DAY = timedelta(days=1)
_BATCH = 2000


class _Ended(NamedTuple):
    id: uuid.UUID
    status: str
    assisted: bool
    score: int
    moves: int
    milliseconds: int
    day: date | None
    ended: datetime

    @property
    def in_time(self) -> bool:
        """After its day, a daily deal's cards are open to all."""
        return self.day is None or self.day == self.ended.date()


class Best(BaseModel):
    value: int
    previous: int | None
    game: uuid.UUID | None  #: that set it, if it may be announced


class Progress(BaseModel):
    """What the games of one tally come to, in the order in which they ended."""

    counted: int = 0
    last_game: uuid.UUID | None = None
    last_ended: datetime | None = None
    clean_run: int = 0
    last_day_won: date | None = None
    days: int = 0  #: won in a row, up to that one
    clean_days: int = 0
    best_days: int = 0
    bests: dict[str, Best] = {}
    earned: dict[str, tuple[datetime, uuid.UUID]] = {}

    def daily_streak(self, today: date) -> int:
        """It lasts through the day after its latest win."""
        return self.days if self.last_day_won and self.last_day_won >= today - _DAY else 0

    def add(self, tally: Tally, game: _Ended) -> None:
        self.counted, self.last_game, self.last_ended = self.counted + 1, game.id, game.ended
        won = game.status == Status.WON
        self.clean_run = self.clean_run + 1 if won and game.in_time and not game.assisted else 0
        if game.day and game.in_time:
            self._add_day(game.day, game)
        if game.status == Status.SKIPPED or not is_standard(tally.game, tally.level):
            return
        self._try_best("score", game.score, game, sign=1)
        if won:
            self._try_best("milliseconds", game.milliseconds, game, sign=-1)
            self._try_best("moves", game.moves, game, sign=-1)
        if game.in_time and not game.assisted:
            figures = (game.score, game.moves, game.milliseconds, self.clean_run, self.clean_days)
            feat = Feat(tally.game, tally.level, won, *figures)
            for rule in RULES:
                if rule.name not in self.earned and rule.is_met(feat):
                    self.earned[rule.name] = (game.ended, game.id)

    def _add_day(self, day: date, game: _Ended) -> None:
        if game.status != Status.WON or self.last_day_won != day - _DAY:
            self.days = self.clean_days = 0
        if game.status == Status.WON:
            self.last_day_won, self.days = day, self.days + 1
            self.clean_days = 0 if game.assisted else self.clean_days + 1
            self.best_days = max(self.best_days, self.days)

    def _try_best(self, name: str, value: int, game: _Ended, sign: int) -> None:
        best = self.bests.get(name)
        if best is None or sign * value > sign * best.value:
            self.bests[name] = Best(
                value=value,
                previous=best.value if best else None,
                game=game.id if game.in_time else None,
            )


class Achievement(BaseModel):
    name: str
    game: str | None = Field(description="Null if any game can earn it.")
    title: str
    task: str
    earned: datetime | None
    game_id: str | None = Field(description="The game that first earned it.")


def progress_in(player: Player, game: str, level: int, kind: str) -> Progress:
    tally = _tallies(player).filter(game=game, level=level, kind=kind).first()
    return _caught_up(tally) if tally else Progress()


def achievements_of(player: Player | None) -> list[Achievement]:
    """Every achievement, earned or not."""
    progress = list(map(_caught_up, _tallies(player))) if player else []
    achievements = []
    for rule in RULES:
        first = min(
            (each.earned[rule.name] for each in progress if rule.name in each.earned), default=None
        )
        achievements.append(
            Achievement(
                name=rule.name,
                game=rule.game,
                title=say(rule.title),
                task=say(rule.task),
                earned=first[0] if first else None,
                game_id=str(first[1]) if first else None,
            )
        )
    return achievements


def is_standard(game: str, level: int) -> bool:
    """Whether the level is one of ours. A host's deck may be as easy as the host likes."""
    return game in _own_games() and level in _own_games()[game].levels


@cache
def _own_games() -> Registry:
    return load_games()


def _tallies(player: Player) -> QuerySet[Tally]:
    """Chosen deals count for nothing here: one may be a move from a win."""
    return player.tallies.filter(kind__in=(Kind.SHUFFLED, Kind.DAILY)).select_related("checkpoint")


def _caught_up(tally: Tally) -> Progress:
    saved = getattr(tally, "checkpoint", None)
    progress = Progress(**saved.progress) if saved and saved.version == VERSION else Progress()
    if progress.counted == tally.played:
        return progress
    games = StoredGame.objects.filter(
        player=tally.player_id, game=tally.game, level=tally.level, kind=tally.kind
    ).order_by("ended", "id")
    while True:
        if progress.last_ended:
            rest = games.filter(ended__gte=progress.last_ended).exclude(
                ended=progress.last_ended, id__lte=progress.last_game
            )
        else:
            rest = games.filter(ended__isnull=False)
        batch = rest.values_list(*_Ended._fields)[:_BATCH]
        for row in batch:
            progress.add(tally, _Ended(*row))
        if len(batch) < _BATCH:
            break
    # It only saves work, so the answer is given even if the disk is full or the tally has gone.
    with suppress(DatabaseError), transaction.atomic():
        Checkpoint(tally=tally, version=VERSION, progress=progress.model_dump(mode="json")).save()
    return progress
