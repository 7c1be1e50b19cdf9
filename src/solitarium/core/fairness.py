"""A shuffle that neither the server nor the player can steer, and its proof.

Secrets, randomness and commitments are bytes, written in hexadecimal.
"""

import hashlib
import re
import secrets
from collections.abc import Mapping
from typing import Any

from solitarium.core.errors import UnreadableError
from solitarium.core.game import Game, Position, Registry, check_level
from solitarium.core.shuffling import draws_from
from solitarium.core.words import Phrase, phrase, quoted

SECRET_BYTES = 32
MAX_RANDOMNESS_BYTES = 64


def new_secret() -> str:
    return secrets.token_hex(SECRET_BYTES)


def commitment_to(secret: str) -> str:
    """What the server can show beforehand: it fixes the secret, and tells nothing of it."""
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def fair_deal(game: Game[Position], level: int, secret: str, randomness: str) -> Position:
    """The deal that the server's secret and the player's randomness decide together."""
    return game.shuffle(level, draws_from(bytes.fromhex(secret + randomness)))


def read_hexadecimal(value: object, field: str, fewest: int, most: int) -> str:
    """That many bytes, as lower-case digits."""
    digits = value.strip().lower() if isinstance(value, str) else None
    if digits is not None and re.fullmatch(f"(?:[0-9a-f]{{2}}){{{fewest},{most}}}", digits):
        return digits
    raise UnreadableError(
        "bad_hexadecimal",
        phrase(
            "{field} must be {size} bytes, each written as two hexadecimal digits.",
            field=quoted(field),
            size=most if fewest == most else f"{fewest}–{most}",
        ),
    )


def read_proof(proof: Mapping[str, Any], games: Registry) -> dict[str, Any]:
    """A proof as the site writes it, however it was spelled. Raises ``UnreadableError``."""
    for field in ("game", "level", "commitment", "secret", "randomness", "deal"):
        if proof.get(field) is None:
            reason = phrase("The proof has no {field}.", field=quoted(field))
            raise UnreadableError("missing_field", reason)
    game = games[str(proof["game"])]
    level = check_level(proof["level"], game.levels)
    return {
        "game": game.name,
        "level": level,
        "commitment": read_hexadecimal(
            proof["commitment"], "commitment", SECRET_BYTES, SECRET_BYTES
        ),
        "secret": read_hexadecimal(proof["secret"], "secret", SECRET_BYTES, SECRET_BYTES),
        "randomness": read_hexadecimal(proof["randomness"], "randomness", 0, MAX_RANDOMNESS_BYTES),
        "deal": game.write(game.read(level, proof["deal"])),
    }


def fault_in(proof: Mapping[str, Any], games: Registry) -> Phrase | None:
    """Why a proof does not hold, or nothing if it does."""
    proof = read_proof(proof, games)
    game, secret = games[proof["game"]], proof["secret"]
    if commitment_to(secret) != proof["commitment"]:
        return phrase("The secret is not the one that the server committed to.")
    if game.write(fair_deal(game, proof["level"], secret, proof["randomness"])) != proof["deal"]:
        return phrase("The cards are not those that the secret and the randomness give.")
    return None
