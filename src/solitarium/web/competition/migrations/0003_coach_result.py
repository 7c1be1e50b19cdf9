import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("competition", "0002_rate_lost_daily_tries"),
        ("play", "0002_chained"),
    ]

    operations = [
        migrations.CreateModel(
            name="CoachResult",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="coach_result",
                        serialize=False,
                        to="play.storedgame",
                    ),
                ),
                ("deal", models.CharField(db_index=True, max_length=64)),
                ("won", models.BooleanField()),
                ("score", models.PositiveIntegerField()),
                ("moves", models.PositiveIntegerField()),
            ],
        ),
    ]
