"""What the servers of one site must agree on."""

from django.db import models


class SecretKey(models.Model):
    """The key that signs for the site, in one row. Servers that share the database share it."""

    value = models.CharField(max_length=100)

    def __str__(self) -> str:
        return "secret key"


class HealthProbe(models.Model):
    """One row that ``/health`` rewrites, to learn whether the database can still store a move."""

    noise = models.BinaryField()

    def __str__(self) -> str:
        return "health probe"
