import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredGame",
            fields=[
                ("position", models.TextField(blank=True)),
                ("parent", models.PositiveIntegerField(null=True)),
                ("depth", models.PositiveIntegerField(default=0)),
                ("moves", models.PositiveIntegerField(default=0)),
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("level", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("shuffled", "Shuffled"),
                            ("daily", "Daily"),
                            ("chosen", "Chosen"),
                        ],
                        max_length=10,
                    ),
                ),
                ("deal", models.TextField()),
                ("number", models.CharField(blank=True, max_length=20)),
                ("secret", models.CharField(blank=True, max_length=64)),
                ("day", models.DateField(null=True)),
                ("turn", models.PositiveIntegerField(default=0)),
                ("step_turn", models.PositiveIntegerField(default=0)),
                ("undone", models.JSONField(default=list)),
                ("status", models.CharField(default="playing", max_length=10)),
                ("assisted", models.BooleanField(default=False)),
                ("started", models.BooleanField(default=False)),
                ("score", models.PositiveIntegerField(default=0)),
                ("milliseconds", models.PositiveBigIntegerField(default=0)),
                ("paused", models.BooleanField(default=False)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended", models.DateTimeField(null=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                ("position", models.TextField(blank=True)),
                ("parent", models.PositiveIntegerField(null=True)),
                ("depth", models.PositiveIntegerField(default=0)),
                ("moves", models.PositiveIntegerField(default=0)),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game",
                        "turn",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("turn", models.PositiveIntegerField()),
                ("action", models.TextField()),
                ("at", models.DateTimeField()),
                ("milliseconds", models.PositiveBigIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="actions",
                        to="play.storedgame",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="storedgame",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "playing")),
                fields=("player", "game", "level", "kind"),
                name="one_open_game",
            ),
        ),
    ]
