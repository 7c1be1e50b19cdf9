"""Running totals, so that no request has to read a player's whole history."""

from typing import ClassVar

from django.conf import settings
from django.db import models

from solitarium.web.play.models import Kind


class Tally(models.Model):
    """What a player's ended games of one game, level and kind add up to."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="tallies", db_index=False
    )
    game = models.CharField(max_length=20)
    level = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)

    won = models.PositiveIntegerField(default=0)
    clean_won = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    skipped = models.PositiveIntegerField(default=0)
    best_score = models.PositiveIntegerField(default=0)
    total_score = models.PositiveBigIntegerField(default=0)
    best_milliseconds = models.PositiveBigIntegerField(null=True)
    fewest_moves = models.PositiveIntegerField(null=True)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)

    class Meta:
        constraints: ClassVar = [
            models.UniqueConstraint(fields=["player", "game", "level", "kind"], name="one_tally")
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.level} {self.kind} of player {self.player_id}"

    @property
    def decided(self) -> int:
        return self.won + self.lost

    @property
    def played(self) -> int:
        return self.decided + self.skipped


class Result(models.Model):
    """A game that was won or lost. A few of these give the chart, and one or two the median."""

    pk = models.CompositePrimaryKey("tally", "number")
    tally = models.ForeignKey(
        Tally, on_delete=models.CASCADE, related_name="results", db_index=False
    )
    number = models.PositiveIntegerField()  # the tally's decided games, with this one
    won = models.PositiveIntegerField()  # and how many of them were won
    ended = models.DateTimeField()
    milliseconds = models.PositiveBigIntegerField(null=True)  # of a win, unless it was short

    class Meta:
        indexes: ClassVar = [models.Index(fields=["tally", "milliseconds"], name="times")]

    def __str__(self) -> str:
        return f"result {self.number} of tally {self.tally_id}"


class Checkpoint(models.Model):
    """How far ``progress`` has read a tally's games. Without it, they are read again."""

    tally = models.OneToOneField(Tally, on_delete=models.CASCADE, primary_key=True)
    version = models.PositiveIntegerField()
    progress = models.JSONField()

    def __str__(self) -> str:
        return f"checkpoint of tally {self.tally_id}"
