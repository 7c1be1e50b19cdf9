"""Routes for a player's own decks."""

from collections.abc import Iterator
from typing import Any, Self

from django.http import HttpRequest, HttpResponse
from ninja import Router, Status
from pydantic import BaseModel, Field

from solitarium.core.game import OWN_DECK
from solitarium.games.roma.decks import Deck, deck_in_file, deck_of, own_decks, write_deck
from solitarium.games.roma.game import Roma
from solitarium.games.roma.goals import SHEET_GOAL
from solitarium.games.roma.typed_numbers import split_numbers
from solitarium.web.accounts.auth import player_of
from solitarium.web.accounts.models import Player
from solitarium.web.http.api import PROBLEMS, Body, say
from solitarium.web.play import store
from solitarium.web.play.models import Kind, StoredGame
from solitarium.web.play.replies import GameReply
from solitarium.web.roma import decks
from solitarium.web.roma.models import StoredDeck

router = Router(tags=["roma"])

_TEXT = {"schema": {"type": "string"}}


class TypedDeck(Body):
    name: str
    numbers: list[str | int] | str = Field(description="Cards, or text: `1-10 7 1/2 {4,5,6}`.")
    operations: list[str] | dict[str, int] = Field(description="Cards, or how many of each.")
    equals: int
    level: int = Field(max(own_decks()) + 1, description="For its file alone, which hosts use.")

    def read(self) -> Deck:
        numbers = split_numbers(self.numbers) if isinstance(self.numbers, str) else self.numbers
        return deck_of({**self.model_dump(), "numbers": numbers})


class Goal(Body):
    goal: int = SHEET_GOAL


class DeckName(BaseModel):
    id: str
    name: str


class DeckCards(BaseModel):
    name: str
    level: int
    numbers: list[str]
    operations: list[str]
    equals: int


class DeckReply(DeckCards):
    id: str
    won: dict[int, int] = Field(description="By goal, the deals won in its last trial.")

    @classmethod
    def of(cls, stored: StoredDeck) -> Self:
        won = {int(goal): len(seeds) for goal, seeds in stored.trials.items()}
        return cls(id=str(stored.id), name=stored.name, won=won, **stored.contents)


class Trial(BaseModel):
    goal: int
    deals: int
    won: int


def exported(player: Player) -> Iterator[dict[str, Any]]:
    for stored in decks.owned_by(player):
        yield {**DeckReply.of(stored).model_dump(), "created": stored.created.isoformat()}


@router.get("/roma/decks", response={200: list[DeckName], **PROBLEMS})
def list_decks(request: HttpRequest) -> list[DeckName]:
    """Your decks, the oldest first."""
    found = decks.owned_by(player_of(request)).values_list("id", "name")
    return [DeckName(id=str(key), name=name) for key, name in found]


@router.post("/roma/decks", response={201: DeckReply, **PROBLEMS})
def create_deck(request: HttpRequest, body: TypedDeck) -> Status[DeckReply]:
    """Keep a deck of your own. Nobody else can see it."""
    return Status(201, DeckReply.of(decks.add(player_of(request), body.read())))


@router.get("/roma/decks/{deck_id}", response={200: DeckReply, **PROBLEMS})
def get_deck(request: HttpRequest, deck_id: str) -> DeckReply:
    """One of your decks, with its cards sorted."""
    return DeckReply.of(decks.find(player_of(request), deck_id))


@router.put("/roma/decks/{deck_id}", response={200: DeckReply, **PROBLEMS})
def change_deck(request: HttpRequest, deck_id: str, body: TypedDeck) -> DeckReply:
    """Replace a deck. Games and rounds that were dealt from it keep their cards."""
    return DeckReply.of(decks.change(decks.find(player_of(request), deck_id), body.read()))


@router.delete("/roma/decks/{deck_id}", response={204: None, **PROBLEMS})
def delete_deck(request: HttpRequest, deck_id: str) -> Status[None]:
    """Delete a deck. Games and rounds that were dealt from it keep their cards."""
    decks.find(player_of(request), deck_id).delete()
    return Status(204, None)


@router.get(
    "/roma/decks/{deck_id}/deck.toml",
    response={200: None, **PROBLEMS},
    openapi_extra={"responses": {200: {"content": {"application/toml": _TEXT}}}},
)
def download_deck(request: HttpRequest, deck_id: str) -> HttpResponse:
    """The deck as a file, which a host can add to a site as a level."""
    return HttpResponse(
        write_deck(decks.find(player_of(request), deck_id).deck),
        content_type="application/toml; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="deck.toml"'},
    )


@router.post(
    "/roma/read-deck",
    auth=None,
    response={200: DeckCards, **PROBLEMS},
    openapi_extra={"requestBody": {"content": {"text/plain": _TEXT}}},
)
def read_deck_file(request: HttpRequest) -> DeckCards:
    """The deck in the TOML file that is the request's body. Nothing is stored."""
    deck = deck_in_file(request.body)
    return DeckCards(name=say(deck.name), **decks.contents_of(deck))


@router.post("/roma/decks/{deck_id}/trial", response={200: Trial, **PROBLEMS})
def try_deck(request: HttpRequest, deck_id: str, body: Goal) -> Trial:
    """How many of twenty deals the solver wins at that goal. It takes up to 30 seconds."""
    won = decks.try_out(decks.find(player_of(request), deck_id), body.goal)
    return Trial(goal=body.goal, deals=decks.DEALS_TRIED, won=len(won))


@router.post("/roma/decks/{deck_id}/games", response={201: GameReply, **PROBLEMS})
def play_deck(request: HttpRequest, deck_id: str, body: Goal) -> Status[GameReply]:
    """Start a game that the solver has won. Its level is 0, and it ends your last such game."""
    player = player_of(request)
    deal = decks.won_deal(decks.find(player, deck_id), body.goal)
    new = StoredGame(player=player, game=Roma.name, level=OWN_DECK, kind=Kind.CHOSEN, deal=deal)
    return Status(201, GameReply.of(store.start(new)))
