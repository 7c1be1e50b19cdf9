"""Routes by which the server commits to a shuffle, and later proves that it kept its word."""

from typing import Any, Self

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from solitarium.core.errors import UnreadableError
from solitarium.core.fairness import commitment_to, read_proof
from solitarium.core.records import read_records
from solitarium.core.words import phrase
from solitarium.web.accounts.auth import player_of
from solitarium.web.accounts.models import Player
from solitarium.web.http.api import PROBLEMS, Body
from solitarium.web.http.refusals import NotFoundError
from solitarium.web.play import store
from solitarium.web.play.models import NextSecret, StoredGame
from solitarium.web.play.rules import games

router = Router(tags=["fair shuffle"])


class Commitment(BaseModel):
    commitment: str = Field(description="SHA-256 of the secret.")


class Proof(Commitment):
    """`secret` and `deal` are null until the game is over, and for a daily deal its day too."""

    game: str
    level: int
    randomness: str
    secret: str | None
    deal: dict[str, Any] | None

    @classmethod
    def of(cls, stored: StoredGame) -> Self:
        rules, shown = stored.rules, stored.may_be_shown
        deal = rules.write(rules.unpack(stored.deal))
        deal.pop("goal", None)  # a room's short game has one, and it is no part of the shuffle
        return cls(
            game=stored.game,
            level=stored.level,
            commitment=commitment_to(stored.secret),
            randomness=stored.randomness,
            secret=stored.secret if shown else None,
            deal=deal if shown else None,
        )


class ProofText(Body):
    text: str


def next_secret(player: Player) -> str:
    """The secret that the player's next committed shuffle will use."""
    return NextSecret.objects.get_or_create(player=player)[0].secret


@router.get("/me/commitment", response={200: Commitment, **PROBLEMS})
def get_commitment(request: HttpRequest) -> Commitment:
    """The commitment to your next shuffle. Send it to `POST /games` with randomness of your own."""
    return Commitment(commitment=commitment_to(next_secret(player_of(request))))


@router.get("/games/{game_id}/proof", response={200: Proof, **PROBLEMS})
def get_proof(request: HttpRequest, game_id: str) -> Proof:
    """What `solitarium verify` checks."""
    stored = store.find(player_of(request), game_id)
    stored.check_round_over()
    if not stored.secret:
        reason = phrase("That deal was chosen, not shuffled, so it has no proof.")
        raise NotFoundError("no_proof", reason)
    return Proof.of(stored)


@router.post("/proofs/read", auth=None, response={200: list[Proof], **PROBLEMS})
def read_proofs(request: HttpRequest, body: ProofText) -> list[Proof]:
    """Rewrite proofs in any form that `solitarium verify` reads. It does not judge them."""
    proofs = [Proof(**read_proof(each.read(), games())) for each in read_records([body.text])]
    if not proofs:
        reason = phrase(
            "That is not a proof. Paste the whole of it, from the first brace to the last."
        )
        raise UnreadableError("no_proof", reason)
    return proofs
