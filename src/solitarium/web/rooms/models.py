"""A room has members and rounds. A seat is one member's game in one round."""

from datetime import timedelta
from functools import cached_property
from typing import ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone

from solitarium.web.accounts.names import MAX_NAME_LENGTH
from solitarium.web.play.models import StoredGame
from solitarium.web.rooms.choices import Choices

KEEP_ROOMS = timedelta(days=30)  #: from the start of the last round
MAX_ROOMS = 50  #: of one owner
MAX_PLAYERS = 100
MAX_ROUNDS = 30


class Room(models.Model):
    code = models.CharField(max_length=6, unique=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="rooms"
    )
    locked = models.BooleanField(default=False)
    last_round = models.PositiveIntegerField(default=0)
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"room {self.pk}"


class Round(models.Model):
    """One deal for everyone. Its times are copied into each of its games."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    chosen = models.JSONField()  # the ``Choices``, and any ``deck_name`` as it was then
    deal = models.TextField()
    secret = models.CharField(max_length=64, blank=True)  # a numbered deal has none
    opens = models.DateTimeField(null=True)  # null while it waits for its owner to start it
    ends = models.DateTimeField()  # with the room, unless a time limit or the owner ends it sooner
    owner_looked = models.BooleanField(default=False)  # at another's table

    class Meta:
        constraints: ClassVar = [
            models.UniqueConstraint(fields=["room", "number"], name="one_round")
        ]

    def __str__(self) -> str:
        return f"round {self.number} of room {self.room_id}"

    @cached_property
    def choices(self) -> Choices:
        return Choices(**self.chosen)

    @property
    def is_over(self) -> bool:
        return self.ends <= timezone.now()

    @property
    def is_waiting(self) -> bool:
        return not self.is_over and (self.opens is None or timezone.now() < self.opens)

    @property
    def ends_by_itself(self) -> bool:
        """Whether it ends once every member has finished, as nobody else is expected."""
        return self.room.locked or self.choices.together

    @property
    def games(self) -> models.QuerySet[StoredGame]:
        return StoredGame.objects.filter(seat__round=self)


class Member(models.Model):
    """A player in a room, under a nickname."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="memberships"
    )
    nickname = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.TextField()  # see ``names.name_key``

    class Meta:
        constraints: ClassVar = [
            models.UniqueConstraint(fields=["room", "key"], name="one_nickname")
        ]

    def __str__(self) -> str:
        return f"member {self.pk}"


class Seat(models.Model):
    """It outlasts a member who is removed, so that their game stays closed with its round."""

    game = models.OneToOneField(
        StoredGame, on_delete=models.CASCADE, primary_key=True, related_name="seat"
    )
    round = models.ForeignKey(Round, on_delete=models.CASCADE, related_name="seats")
    member = models.ForeignKey(Member, on_delete=models.SET_NULL, null=True, related_name="seats")
    false_lines = models.JSONField(default=list)  # see ``mistakes``

    def __str__(self) -> str:
        return f"seat of game {self.game_id}"
