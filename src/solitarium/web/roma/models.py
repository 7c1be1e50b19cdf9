"""The decks that players make."""

import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from solitarium.core.fairness import new_secret
from solitarium.games.roma.decks import MAX_NAME_LENGTH, Deck, deck_of


class StoredDeck(models.Model):
    """A deck that belongs to its maker. It is never a level of the site."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="decks"
    )
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    contents = models.JSONField()  # the other fields of its file
    secret = models.CharField(max_length=64, default=new_secret)  # it shuffles the trials' deals
    trials = models.JSONField(default=dict)  # by goal, the seeds of the deals that the solver won
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def deck(self) -> Deck:
        return deck_of({**self.contents, "name": self.name})
