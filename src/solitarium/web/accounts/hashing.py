"""How passwords are stored."""

from django.contrib.auth.hashers import Argon2PasswordHasher

from solitarium.web.connections import release_connection


class Hasher(Argon2PasswordHasher):
    """Argon2id in 19 MiB. At Django's 100 MiB, four sign-ins at once would take 400 MiB."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        release_connection()
        return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        release_connection()
        return super().verify(password, encoded)
