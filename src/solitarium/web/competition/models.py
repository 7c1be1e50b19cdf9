"""Where each player stands in each period, the deals of each day, and the coach's results."""

from typing import ClassVar

from django.conf import settings
from django.db import models


class Standing(models.Model):
    """A player's ranked games of one game and level in one period: a row of each of its boards."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="standings", db_index=False
    )
    game = models.CharField(max_length=20)
    level = models.PositiveIntegerField()
    period = models.CharField(max_length=20)  # see ``periods.period_key``
    listed = models.BooleanField()  # registered and not banned, kept here to spare a join

    played = models.PositiveIntegerField(default=0)
    clean_won = models.PositiveIntegerField(default=0)
    # Each of these orders a board, and is null until the player has earned a place on it.
    points = models.PositiveBigIntegerField(null=True)
    milliseconds = models.PositiveBigIntegerField(null=True)
    moves = models.PositiveIntegerField(null=True)
    rating = models.PositiveBigIntegerField(null=True)  # of the win rate, or of a daily try

    class Meta:
        constraints: ClassVar = [
            models.UniqueConstraint(
                fields=["player", "game", "level", "period"], name="one_standing"
            )
        ]
        indexes: ClassVar = [
            models.Index(
                fields=["game", "level", "period", order, "player"],
                condition=models.Q(listed=True, **{f"{order.lstrip('-')}__isnull": False}),
                name=f"board_by_{order.lstrip('-')}",
            )
            for order in ("-points", "milliseconds", "moves", "-rating")
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.level} {self.period} of player {self.player_id}"


class DailyDeal(models.Model):
    """The deal that everyone gets on one day. Whichever server stores it first decides it."""

    day = models.DateField()
    game = models.CharField(max_length=20)
    level = models.PositiveIntegerField()
    secret = models.CharField(max_length=64)
    randomness = models.CharField(max_length=8)  # counts the candidates that were passed over
    deal = models.TextField()

    class Meta:
        constraints: ClassVar = [
            models.UniqueConstraint(fields=["day", "game", "level"], name="one_deal_a_day")
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.level} of {self.day}"


class CoachResult(models.Model):
    """How the coach did on a game's deal. Another game with the same cards copies it."""

    game = models.OneToOneField(
        "play.StoredGame", on_delete=models.CASCADE, primary_key=True, related_name="coach_result"
    )
    deal = models.CharField(max_length=64, db_index=True)  # a digest of the cards
    won = models.BooleanField()
    score = models.PositiveIntegerField()
    moves = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"coach's result on game {self.game_id}"
