"""A player's results at puzzles, and what the coach found in their games."""

from typing import ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone

from solitarium.web.play.models import StoredGame


class Result(models.Model):
    """A player's first try at a puzzle. Later ones are not stored."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        on_delete=models.CASCADE,
        related_name="puzzle_results",
        db_index=False,
    )
    puzzle = models.CharField(max_length=5)
    rating = models.PositiveIntegerField()  # the puzzle's, which a later release may not have
    moves = models.TextField(blank=True)  # parted by spaces
    solved = models.BooleanField()
    helped = models.BooleanField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints: ClassVar = [
            models.UniqueConstraint(fields=["player", "puzzle"], name="one_puzzle_result")
        ]

    def __str__(self) -> str:
        return f"puzzle {self.puzzle} of player {self.player_id}"


class Review(models.Model):
    """That the coach has been through a finished game, and how accurate it was."""

    game = models.OneToOneField(StoredGame, on_delete=models.CASCADE, primary_key=True)
    choices = models.PositiveIntegerField()
    kept = models.FloatField()  # the sum of each choice's share of what was at stake

    def __str__(self) -> str:
        return f"review of {self.game_id}"


class Mistake(models.Model):
    """A costly choice in a finished game, kept to be tried again."""

    game = models.ForeignKey(StoredGame, on_delete=models.CASCADE, related_name="mistakes")
    step = models.PositiveIntegerField()
    table = models.JSONField()  # as the player saw it
    played = models.TextField()
    cost = models.FloatField()
    better = models.JSONField()  # the coach's moves
    tries = models.PositiveIntegerField(default=0)
    mended = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"step {self.step} of {self.game_id}"
