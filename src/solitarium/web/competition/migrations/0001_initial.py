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
            name="DailyDeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("game", models.CharField(max_length=20)),
                ("level", models.PositiveIntegerField()),
                ("secret", models.CharField(max_length=64)),
                ("randomness", models.CharField(max_length=8)),
                ("deal", models.TextField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("day", "game", "level"), name="one_deal_a_day")
                ],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("level", models.PositiveIntegerField()),
                ("period", models.CharField(max_length=20)),
                ("listed", models.BooleanField()),
                ("played", models.PositiveIntegerField(default=0)),
                ("clean_won", models.PositiveIntegerField(default=0)),
                ("points", models.PositiveBigIntegerField(null=True)),
                ("milliseconds", models.PositiveBigIntegerField(null=True)),
                ("moves", models.PositiveIntegerField(null=True)),
                ("rating", models.PositiveBigIntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("listed", True), ("points__isnull", False)),
                        fields=["game", "level", "period", "-points", "player"],
                        name="board_by_points",
                    ),
                    models.Index(
                        condition=models.Q(("listed", True), ("milliseconds__isnull", False)),
                        fields=["game", "level", "period", "milliseconds", "player"],
                        name="board_by_milliseconds",
                    ),
                    models.Index(
                        condition=models.Q(("listed", True), ("moves__isnull", False)),
                        fields=["game", "level", "period", "moves", "player"],
                        name="board_by_moves",
                    ),
                    models.Index(
                        condition=models.Q(("listed", True), ("rating__isnull", False)),
                        fields=["game", "level", "period", "-rating", "player"],
                        name="board_by_rating",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "game", "level", "period"), name="one_standing"
                    )
                ],
            },
        ),
    ]
