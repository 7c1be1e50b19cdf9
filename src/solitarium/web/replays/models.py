"""Links by which anyone can watch a finished game."""

import secrets

from django.db import models

from solitarium.web.play.models import StoredGame


def new_key() -> str:
    return secrets.token_urlsafe(12)


class Share(models.Model):
    """A replay's public name. It is not the game's id, so a link can be withdrawn for good."""

    game = models.OneToOneField(
        StoredGame, primary_key=True, on_delete=models.CASCADE, related_name="share"
    )
    key = models.CharField(max_length=16, unique=True, default=new_key)

    def __str__(self) -> str:
        return self.key
