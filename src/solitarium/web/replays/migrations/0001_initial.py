import django.db.models.deletion
from django.db import migrations, models

import solitarium.web.replays.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("play", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Share",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="share",
                        serialize=False,
                        to="play.storedgame",
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=solitarium.web.replays.models.new_key, max_length=16, unique=True
                    ),
                ),
            ],
        ),
    ]
