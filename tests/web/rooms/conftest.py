from datetime import timedelta

import pytest
from django.utils import timezone

from solitarium.web.play.rules import games
from solitarium.web.rooms.models import Round


@pytest.fixture
def wait(monkeypatch):
    """Moves the server's clock on."""
    now, passed = timezone.now, [timedelta()]
    monkeypatch.setattr(timezone, "now", lambda: now() + passed[0])

    def move_on(**amount):
        passed[0] += timedelta(**amount)

    return move_on


@pytest.fixture
def stack():
    """Replaces the cards of a room that nobody has joined."""

    def replace(room, position):
        rounds = Round.objects.filter(room__code=room.code)
        choices = rounds.get().choices
        rules = games()[choices.game].with_goal(choices.goal)
        rounds.update(deal=rules.pack(rules.read(choices.level, position)))

    return replace
