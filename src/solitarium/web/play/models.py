"""A stored game is its deal and a log of actions, with a snapshot of where the log has led."""

import uuid
from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone

from solitarium.core.fairness import new_secret
from solitarium.core.game import OWN_DECK, Game
from solitarium.core.session import Status
from solitarium.core.words import phrase
from solitarium.web.http.refusals import ConflictError, ForbiddenError
from solitarium.web.play.help import REFUSALS, Help
from solitarium.web.play.rules import games

_MILLISECOND = timedelta(milliseconds=1)


class Kind(models.TextChoices):
    """Where a deal came from. Statistics count each kind apart."""

    SHUFFLED = "shuffled"
    DAILY = "daily"
    CHOSEN = "chosen"
    ROOM = "room"


class StoredStep(models.Model):
    """The columns that hold a :class:`~solitarium.core.session.Step`."""

    position = models.TextField(blank=True)
    parent = models.PositiveIntegerField(null=True)
    depth = models.PositiveIntegerField(default=0)
    moves = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True


class _Games(models.QuerySet["StoredGame"]):
    def update(self, **fields: Any) -> int:
        """Whoever holds a copy of one of these games then reads it again before writing."""
        return super().update(revision=models.F("revision") + 1, **fields)


class StoredGame(StoredStep):
    """One deal, played by one player. Its own step is the snapshot."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="games", db_index=False
    )
    game = models.CharField(max_length=20)
    level = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)

    deal = models.TextField()  # the cards as dealt, so that no generator is needed to read it
    number = models.CharField(max_length=20, blank=True)  # of a numbered deal
    secret = models.CharField(max_length=64, blank=True)  # of a shuffled deal, in hexadecimal
    randomness = models.CharField(max_length=128, blank=True)  # what was added to the secret
    day = models.DateField(null=True)  # of a daily deal
    brought = models.BooleanField(default=False)  # from a guest, or running from a backup: unranked
    synced = models.BooleanField(default=False)  # begun on a device, so no other game ends it
    study = models.BooleanField(default=False)  # taken up from a replay, so in no statistics

    # A room's rules are copied into each of its games, so that a move reads no other row.
    opens = models.DateTimeField(null=True)  # no card is shown before this
    deadline = models.DateTimeField(null=True)  # no action is taken after this
    round_ends = models.DateTimeField(null=True)  # for everyone
    forbidden = models.CharField(max_length=40, blank=True)  # kinds of help, parted by spaces

    turn = models.PositiveIntegerField(default=0)
    chained = models.PositiveIntegerField(default=0)  # moves of chains, past the first of each
    step_turn = models.PositiveIntegerField(default=0)
    undone = models.JSONField(default=list)
    status = models.CharField(max_length=10, default=Status.PLAYING.value)
    assisted = models.BooleanField(default=False)
    last_hint = models.TextField(blank=True)  # as ``advice.noted`` writes it
    started = models.BooleanField(default=False)
    score = models.PositiveIntegerField(default=0)

    milliseconds = models.PositiveBigIntegerField(default=0)  # on the clock, at ``updated``
    paused = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)
    ended = models.DateTimeField(null=True)

    revision = models.PositiveIntegerField(default=0)  # counts changes, to detect a race

    objects = _Games.as_manager()

    may_be_stale = False  #: whether it was kept from an earlier request: see ``recent``
    _unpacked: tuple[str, Any] = ("", None)

    class Meta:
        constraints: ClassVar = [
            models.UniqueConstraint(
                fields=["player", "game", "level", "kind", "study"],
                condition=models.Q(status=Status.PLAYING.value, synced=False, round_ends=None),
                name="one_open_game",
            ),
            models.UniqueConstraint(
                fields=["player", "day", "game", "level"],
                condition=models.Q(day__isnull=False, kind=Kind.DAILY.value),
                name="one_daily_try",
            ),
        ]
        # No index holds a column that a move changes, so that a move rewrites none.
        indexes: ClassVar = [
            models.Index(fields=["player", "ended", "id"], name="history"),
            models.Index(
                fields=["player", "game", "level", "kind", "ended", "id"], name="history_of_a_kind"
            ),
            models.Index(
                fields=["deadline"],
                condition=models.Q(deadline__isnull=False, ended=None),
                name="open_with_a_deadline",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.id}"

    @property
    def rules(self) -> Game[Any]:
        return games()[self.game]

    @property
    def goal(self) -> int | None:
        """That of a short game. Any other has none."""
        return self.rules.short_goal(self.deal)

    @property
    def is_practice(self) -> bool:
        """A player's short game, or one of their own deck, is left out of the statistics."""
        return self.kind == Kind.CHOSEN and (self.level == OWN_DECK or self.goal is not None)

    @property
    def is_over(self) -> bool:
        return self.status != Status.PLAYING

    @property
    def is_sealed(self) -> bool:
        """Whether others may still be dealt these cards, so that no replay or line may be shown."""
        return self.is_in_round or (self.day is not None and self.day >= timezone.now().date())

    @property
    def is_in_round(self) -> bool:
        """Whether it is a room's game, of a round that has yet to end for everyone."""
        return self.round_ends is not None and timezone.now() < self.round_ends

    @property
    def is_waiting(self) -> bool:
        """Whether its room has yet to start everyone together."""
        return self.opens is not None and timezone.now() < self.opens

    @property
    def is_past_deadline(self) -> bool:
        return self.deadline is not None and self.deadline <= timezone.now()

    @property
    def ran_out_of_time(self) -> bool:
        """Whether its time limit, or the end of its round, is what ended it."""
        return self.ended is not None and self.ended == self.deadline

    def check_opened(self) -> None:
        if self.is_waiting:
            raise ConflictError("not_started", phrase("The round has not started yet."))

    def check_allows(self, kind: Help) -> None:
        """Refuse help that the game's room has switched off. After the round, all is allowed."""
        if kind in self.forbidden.split() and self.is_in_round:
            raise ForbiddenError("help_forbidden", REFUSALS[kind])
        self.check_opened()

    def check_over(self) -> None:
        if not self.is_over:
            self.check_round_over()
            raise ConflictError("still_playing", phrase("This game is not over yet."))

    def check_round_over(self) -> None:
        if self.is_in_round:
            reason = phrase("A room's deal stays closed until the round ends for everyone.")
            raise ForbiddenError("round_running", reason)

    def check_unsealed(self) -> None:
        self.check_round_over()
        if self.is_sealed:
            reason = phrase("The daily deal stays closed until the day ends.")
            raise ForbiddenError("sealed", reason)

    @property
    def is_ranked(self) -> bool:
        """Whether the boards take note of how it ends. A daily deal must end within its day."""
        in_time = self.day is None or self.day == (self.ended or timezone.now()).date()
        return self.kind in (Kind.SHUFFLED, Kind.DAILY) and in_time and not self.brought

    @property
    def is_clean_win(self) -> bool:
        return self.status == Status.WON and not self.assisted

    @property
    def may_be_shown(self) -> bool:
        """Whether the unseen cards and the secret can no longer help anyone."""
        return self.is_over and not self.is_sealed

    def clock(self, now: datetime) -> int:
        """Milliseconds played. The clock starts at the first move, and stops for a pause."""
        if not self.started or self.paused or self.is_over:
            return self.milliseconds
        return self.milliseconds + max((now - self.updated) // _MILLISECOND, 0)

    def read_position(self) -> Any:
        """Where the cards are now, seen and unseen."""
        if self._unpacked[0] != self.position:
            self._unpacked = self.position, self.rules.unpack(self.position)
        return self._unpacked[1]

    def packed(self, position: object) -> str:
        """The position as it is stored. Once it is the game's, it need not be unpacked again."""
        self._unpacked = self.rules.pack(position), position
        return self._unpacked[0]


class Action(StoredStep):
    """One accepted action, and the step that it led to. Only a move keeps its position."""

    pk = models.CompositePrimaryKey("game", "turn")
    game = models.ForeignKey(
        StoredGame, on_delete=models.CASCADE, related_name="actions", db_index=False
    )
    turn = models.PositiveIntegerField()  # the game's turn after it
    action = models.TextField()
    at = models.DateTimeField()
    milliseconds = models.PositiveBigIntegerField()  # on the game's clock

    def __str__(self) -> str:
        return f"{self.turn}. {self.action}"


class NextSecret(models.Model):
    """The secret of a player's next shuffle, which the server commits to before it is asked."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, primary_key=True, related_name="+"
    )
    secret = models.CharField(max_length=64, default=new_secret)

    def __str__(self) -> str:
        return f"next secret of player {self.pk}"
