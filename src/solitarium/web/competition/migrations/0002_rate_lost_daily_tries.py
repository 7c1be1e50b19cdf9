"""Give each unassisted loss at a daily deal its time, and its place even with no points."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

DAY_MILLISECONDS = 86_400_000


def rate_losses(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    standings = apps.get_model("competition", "Standing").objects.using(alias)
    actions = apps.get_model("play", "Action").objects.filter(game=OuterRef("pk"), turn=1)
    losses = (
        apps.get_model("play", "StoredGame")
        .objects.using(alias)
        .filter(kind="daily", status="lost", started=True, assisted=False, brought=False)
        .annotate(began=Subquery(actions.values("at")))
        .values_list("player", "game", "level", "day", "score", "began", "ended")
    )
    for player, game, level, day, score, began, ended in losses.iterator():
        if ended.date() == day:
            taken = (ended - began) // timedelta(milliseconds=1)
            standings.filter(player=player, game=game, level=level, period=f"daily {day}").update(
                points=score,
                milliseconds=taken,
                rating=(score + 1) * DAY_MILLISECONDS - max(taken, 1),
            )


class Migration(migrations.Migration):
    dependencies = (("competition", "0001_initial"), ("play", "0001_initial"))

    operations = (migrations.RunPython(rate_losses, migrations.RunPython.noop),)
