"""From what a player asks for to the cards of a new game."""

import secrets
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import get_language
from ninja import Router, Status
from pydantic import Field

from solitarium.core import fairness, session
from solitarium.core.errors import UnreadableError
from solitarium.core.game import check_level
from solitarium.core.shuffling import read_number
from solitarium.core.words import phrase
from solitarium.solvers.advice import advisor_for
from solitarium.web.accounts.auth import player_of
from solitarium.web.accounts.models import Player
from solitarium.web.competition.daily import read_day, start_daily, start_past_day, today
from solitarium.web.competition.proofs import next_secret
from solitarium.web.http.api import PROBLEMS, Body
from solitarium.web.http.paging import PAGE_BYTES, Page
from solitarium.web.http.refusals import ConflictError
from solitarium.web.play import store
from solitarium.web.play.models import Kind, NextSecret, StoredGame
from solitarium.web.play.replies import GameReply
from solitarium.web.play.rules import games
from solitarium.web.priority import give_way

_SHORT_GAME_DEALS = 10**9

router = Router(tags=["games"])


class NewGame(Body):
    """A game to start. Unless a field chooses the deal, it is shuffled."""

    game: str
    level: int | None = None
    number: int | str | None = None
    position: dict[str, Any] | str | None = None
    goal: int | None = Field(None, description="3, 5 or 7 makes a short, unranked game of Roma.")
    winnable: bool = False
    grade: str | None = None
    daily: bool = False
    day: str | None = Field(None, description="A past day, as 2027-03-16: its deal, unranked.")
    commitment: str | None = Field(None, description="From `GET /me/commitment`.")
    randomness: str | None = Field(None, description="Your part of the shuffle, in hexadecimal.")


@router.get("/games", response={200: list[GameReply], **PROBLEMS})
def list_open_games(request: HttpRequest, game: str | None = None, start: int = 0) -> HttpResponse:
    """Your open games, the one played last first. Many of huge typed cards come in pages."""
    found = store.games_of(player_of(request)).filter(status=session.Status.PLAYING)
    found = found.exclude(opens__gt=timezone.now())  # a room has yet to start it
    if game is not None:
        found = found.filter(game=games()[game].name)
    listed, first = list(found.order_by("-updated")), max(start, 0)
    replies, size = [], 0
    for stored in listed[first:]:
        give_way()
        replies.append(GameReply.of(stored).model_dump_json().encode())
        size += len(replies[-1]) + 2 * len(stored.position)  # unseen cards take time to read too
        if size > PAGE_BYTES:
            break
    return Page.of(replies, first, len(listed)).reply(request)


@router.post("/games", response={201: GameReply, **PROBLEMS})
def create_game(request: HttpRequest, body: NewGame) -> Status[GameReply]:
    """Start a game. That ends your open one of the same game, level and kind."""
    return Status(201, GameReply.of(start_game(player_of(request), body)))


def start_game(player: Player, asked: NewGame) -> StoredGame:
    """Deal and store the game that the player asked for."""
    rules = games()[asked.game].with_goal(asked.goal)
    level = check_level(rules.default_level if asked.level is None else asked.level, rules.levels)
    winnable = asked.winnable or asked.grade is not None
    daily = asked.daily or asked.day is not None
    ways = sum((asked.number is not None, asked.position is not None, winnable, daily))
    if ways > 1:
        raise UnreadableError(
            "two_deals", phrase("Give at most one of number, position, winnable and daily.")
        )
    new = StoredGame(player=player, game=rules.name, level=level, kind=Kind.CHOSEN)
    is_short = asked.goal is not None and asked.goal != rules.goals[-1]
    is_committed = asked.commitment is not None or asked.randomness is not None
    if is_short and (daily or is_committed):
        reason = phrase("A short game is not ranked, so it has no daily deal and no commitment.")
        raise UnreadableError("two_deals", reason)
    if is_committed:
        if ways:
            reason = phrase("Only a shuffled game takes a commitment and randomness.")
            raise UnreadableError("two_deals", reason)
        return _start_committed(new, asked)
    if asked.day is not None and not (asked.daily and read_day(asked.day) == today()):
        return start_past_day(new, read_day(asked.day))
    if asked.daily:
        return start_daily(new)
    if asked.position is not None:
        position = rules.read(level, asked.position, get_language())
    elif ways or is_short:
        if winnable:
            advisor = advisor_for(rules.name)
            number = advisor.winnable_deal(level, asked.grade, secrets.randbelow, rules)
        elif asked.number is None:
            number = secrets.randbelow(_SHORT_GAME_DEALS)
        else:
            number = read_number(asked.number)
        new.number, position = str(number), rules.deal(level, number)
    else:
        return _start_shuffled(new, fairness.new_secret(), "")
    new.deal = rules.pack(position)
    return store.start(new)


def _start_committed(new: StoredGame, asked: NewGame) -> StoredGame:
    size = fairness.SECRET_BYTES
    commitment = fairness.read_hexadecimal(asked.commitment, "commitment", size, size)
    randomness = fairness.read_hexadecimal(
        asked.randomness, "randomness", 1, fairness.MAX_RANDOMNESS_BYTES
    )
    with transaction.atomic():
        Player.objects.lock(new.player)
        secret = next_secret(new.player)
        if fairness.commitment_to(secret) == commitment:
            # A secret serves once: it is revealed when its game ends.
            NextSecret.objects.filter(player=new.player).update(secret=fairness.new_secret())
            return _start_shuffled(new, secret, randomness)
    # A request sent again because its reply was lost gets the game that it started.
    for earlier in new.player.games.filter(
        game=new.game, level=new.level, kind=Kind.SHUFFLED, ended=None, randomness=randomness
    ):
        if fairness.commitment_to(earlier.secret) == commitment:
            return earlier
    raise ConflictError(
        "stale_commitment", phrase("That commitment has been used. Ask for the next one.")
    )


def _start_shuffled(new: StoredGame, secret: str, randomness: str) -> StoredGame:
    new.kind, new.secret, new.randomness = Kind.SHUFFLED, secret, randomness
    new.deal = new.rules.pack(fairness.fair_deal(new.rules, new.level, secret, randomness))
    return store.start(new)
