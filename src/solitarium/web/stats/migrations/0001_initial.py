import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
                ("won", models.PositiveIntegerField(default=0)),
                ("clean_won", models.PositiveIntegerField(default=0)),
                ("lost", models.PositiveIntegerField(default=0)),
                ("skipped", models.PositiveIntegerField(default=0)),
                ("best_score", models.PositiveIntegerField(default=0)),
                ("total_score", models.PositiveBigIntegerField(default=0)),
                ("best_milliseconds", models.PositiveBigIntegerField(null=True)),
                ("fewest_moves", models.PositiveIntegerField(null=True)),
                ("streak", models.PositiveIntegerField(default=0)),
                ("best_streak", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "tally",
                        "number",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("won", models.PositiveIntegerField()),
                ("ended", models.DateTimeField()),
                ("milliseconds", models.PositiveBigIntegerField(null=True)),
                (
                    "tally",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="stats.tally",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(
                fields=("player", "game", "level", "kind"), name="one_tally"
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["tally", "milliseconds"], name="times"),
        ),
    ]
