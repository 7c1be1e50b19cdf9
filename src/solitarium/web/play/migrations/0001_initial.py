import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import solitarium.core.fairness


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="NextSecret",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "secret",
                    models.CharField(default=solitarium.core.fairness.new_secret, max_length=64),
                ),
            ],
        ),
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
                ("randomness", models.CharField(blank=True, max_length=128)),
                ("day", models.DateField(null=True)),
                ("brought", models.BooleanField(default=False)),
                ("turn", models.PositiveIntegerField(default=0)),
                ("step_turn", models.PositiveIntegerField(default=0)),
                ("undone", models.JSONField(default=list)),
                ("status", models.CharField(default="playing", max_length=10)),
                ("assisted", models.BooleanField(default=False)),
                ("last_hint", models.TextField(blank=True)),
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
                        db_index=False,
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
        migrations.AddIndex(
            model_name="storedgame",
            index=models.Index(fields=["player", "ended", "id"], name="history"),
        ),
        migrations.AddIndex(
            model_name="storedgame",
            index=models.Index(
                fields=["player", "game", "level", "kind", "ended", "id"], name="history_of_a_kind"
            ),
        ),
        migrations.AddConstraint(
            model_name="storedgame",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "playing")),
                fields=("player", "game", "level", "kind"),
                name="one_open_game",
            ),
        ),
        migrations.AddConstraint(
            model_name="storedgame",
            constraint=models.UniqueConstraint(
                condition=models.Q(("day__isnull", False), ("kind", "daily")),
                fields=("player", "day", "game", "level"),
                name="one_daily_try",
            ),
        ),
    ]
