"""How passwords are stored."""

from django.contrib.auth.hashers import Argon2PasswordHasher


class Hasher(Argon2PasswordHasher):
    """Argon2id in 19 MiB. At Django's 100 MiB, four sign-ins at once would take 400 MiB."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
