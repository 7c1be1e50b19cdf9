"""Players, and the tokens by which they are known."""

from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone


class Player(AbstractBaseUser, PermissionsMixin):
    """Someone who plays. A guest is a player with no name yet."""

    name = models.CharField(max_length=30, unique=True, null=True)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[BaseUserManager["Player"]] = BaseUserManager()

    USERNAME_FIELD = "name"

    def __str__(self) -> str:
        return self.name or f"guest {self.pk}"


class Token(models.Model):
    """One browser's or program's key to a player. Only its hash is stored."""

    digest = models.CharField(max_length=64, unique=True)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="tokens")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"token {self.pk}"
