"""Players, and the tokens by which they are known."""

import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import get_language

from solitarium.core.errors import SolitariumError
from solitarium.core.words import phrase
from solitarium.web.accounts.names import MAX_NAME_LENGTH, name_key, read_name
from solitarium.web.http.refusals import ConflictError, NotSignedInError


class Players(BaseUserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        """The player with that name, however it is spelled, or nobody."""
        return self.filter(key=name_key(name))

    def lock(self, *players: "Player") -> None:
        """Make others who would change these players' games wait for the transaction to end."""
        rows = self.filter(pk__in=[player.pk for player in players]).order_by("pk")
        if len(rows.select_for_update(no_key=True).values_list("pk")) < len(players):
            reason = phrase("Sign in, or send a token that is still valid.")
            raise NotSignedInError("not_signed_in", reason)

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()


class Player(AbstractBaseUser, PermissionsMixin):
    """Someone who plays. A guest is a player with no name yet."""

    # Null rather than empty, since any number of guests share it.
    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True, null=True)  # noqa: DJ001
    key = models.TextField(unique=True, null=True, editable=False)  # noqa: DJ001
    email = models.EmailField(blank=True)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    joined = models.DateTimeField(default=timezone.now)
    last_seen = models.DateTimeField(default=timezone.now, db_index=True)  # to within an hour
    last_mailed = models.DateTimeField(null=True, editable=False)
    preferences = models.JSONField(default=dict, editable=False)

    objects: ClassVar[Players] = Players()

    USERNAME_FIELD = "name"

    def __str__(self) -> str:
        return self.name or f"guest {self.pk}"

    def save(self, *args: Any, **options: Any) -> None:
        self.key = name_key(self.name) if self.name else None
        if "name" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "key"}
        super().save(*args, **options)

    @property
    def is_guest(self) -> bool:
        return self.name is None

    def clean(self) -> None:
        """Hold a name that the host types to the same rules as any other."""
        try:
            if self.name is not None:
                self.take_name(self.name)
        except SolitariumError as error:
            raise ValidationError(error.words(get_language())) from None

    def take_name(self, typed: str) -> None:
        """Set the name, if it is allowed and free."""
        name = read_name(typed)
        if Player.objects.named(name).exclude(pk=self.pk).exists():
            raise name_taken()
        self.name = name

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(None if raw_password is None else _as_typed_anywhere(raw_password))

    def check_password(self, raw_password: str) -> bool:
        return super().check_password(_as_typed_anywhere(raw_password))


class Token(models.Model):
    """One browser's or program's key to a player. Only its hash is stored."""

    digest = models.CharField(max_length=64, unique=True)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="tokens")
    device = models.CharField(max_length=60, blank=True)
    created = models.DateTimeField(default=timezone.now)
    last_used = models.DateTimeField(default=timezone.now)  # to within an hour

    def __str__(self) -> str:
        return f"token {self.pk}"


def name_taken() -> ConflictError:
    return ConflictError("name_taken", phrase("That name is taken. Choose another."))


def _as_typed_anywhere(password: str) -> str:
    """Keyboards differ in how they send an accented letter, and JSON can carry half of one."""
    return unicodedata.normalize("NFKC", password).encode(errors="backslashreplace").decode()
