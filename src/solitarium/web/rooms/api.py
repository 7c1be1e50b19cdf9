"""Routes for rooms. Their games are played by the usual routes."""

from typing import Annotated

from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils import timezone
from django.utils.translation import get_language
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from solitarium.core.words import phrase
from solitarium.web.accounts.auth import player_of
from solitarium.web.accounts.profile import DONE, Done
from solitarium.web.http import spreadsheets
from solitarium.web.http.api import PROBLEMS, Body, json_reply
from solitarium.web.http.refusals import NotFoundError
from solitarium.web.play import store
from solitarium.web.play.lines import Start, StepReply, page_of
from solitarium.web.play.log import Log
from solitarium.web.play.replies import GameReply
from solitarium.web.rooms import members, rounds
from solitarium.web.rooms.choices import Choices, NextChoices
from solitarium.web.rooms.codes import as_member, as_owner, as_visitor, links_to
from solitarium.web.rooms.models import MAX_ROOMS, Round
from solitarium.web.rooms.replies import Invitation, LiveBoard, RoomReply, board_of, describe
from solitarium.web.rooms.results import result_rows
from solitarium.web.rooms.statements import select_code

router = Router(tags=["rooms"])

_BOARD = {200: LiveBoard, **PROBLEMS}
_Number = Annotated[int | None, Query(alias="round", description="By default, the last.")]


class Nickname(Body):
    nickname: str = Field("", description="A member who joins again needs none.")


class Lock(Body):
    locked: bool


class Seen(BaseModel):
    nickname: str
    game: GameReply


@router.get("/rooms/{code}", response=_BOARD)
def get_board(request: HttpRequest, code: str, number: _Number = None) -> HttpResponse:
    """The live board, for the room's owner and its players."""
    return json_reply(board_of(_round(as_member(request, code), number), player_of(request)))


@router.post("/rooms", response={201: Invitation, **PROBLEMS})
def make_room(request: HttpRequest, body: Choices) -> Status[Invitation]:
    """Make a room, and deal its first round. To play in it, join it as anyone would."""
    return Status(201, _invitation(request, rounds.make_room(player_of(request), body)))


@router.get("/rooms", response={200: list[RoomReply], **PROBLEMS})
def list_rooms(request: HttpRequest) -> list[RoomReply]:
    """The rooms that you own or have joined: the 100 with the latest rounds."""
    player = player_of(request)
    yours = Q(room__in=player.rooms.values("pk")) | Q(room__in=player.memberships.values("room"))
    found = Round.objects.filter(
        yours, number=F("room__last_round"), room__expires__gt=timezone.now()
    )
    latest = found.select_related("room").order_by("-room__expires")[: 2 * MAX_ROOMS]
    return [RoomReply(**describe(last, player)) for last in latest]


@router.get("/rooms/{code}/invitation", response={200: Invitation, **PROBLEMS})
def get_invitation(request: HttpRequest, code: str) -> Invitation:
    """What a room plays, for anyone who has its code."""
    return _invitation(request, as_visitor(request, code))


@router.post("/rooms/{code}/players", response={200: GameReply, 201: GameReply, **PROBLEMS})
def join(request: HttpRequest, code: str, body: Nickname | None = None) -> Status[GameReply]:
    """Join, and get your game of the last round. Joining again gives the same one."""
    room = as_visitor(request, code).room
    stored, is_new = members.join(room, player_of(request), body.nickname if body else "")
    return Status(201 if is_new else 200, GameReply.of(stored))


@router.get("/games/{game_id}/room", response=_BOARD)
def get_board_of_game(request: HttpRequest, game_id: str) -> LiveBoard:
    """The live board of the room that one of your games is in."""
    player = player_of(request)
    if code := select_code(store.find(player, game_id).pk):
        return board_of(as_member(request, code), player)
    raise NotFoundError("no_room", phrase("This game is in no room."))


@router.patch("/rooms/{code}", response=_BOARD)
def lock_room(request: HttpRequest, code: str, body: Lock) -> LiveBoard:
    """Lock the room, or open it. A locked room takes no new player."""
    with rounds.changing(as_owner(request, code).room) as last:
        last.room.locked = body.locked
        last.room.save(update_fields=["locked"])
    return board_of(last, player_of(request))


@router.delete("/rooms/{code}", response=DONE)
def delete_room(request: HttpRequest, code: str) -> Done:
    """End the round, and delete the room with its nicknames and results."""
    rounds.delete_room(as_owner(request, code).room)
    return Done()


@router.post("/rooms/{code}/start", response=_BOARD)
def start_round(request: HttpRequest, code: str) -> LiveBoard:
    """Start everyone together, in three seconds."""
    return board_of(rounds.start_round(as_owner(request, code).room), player_of(request))


@router.post("/rooms/{code}/end", response=_BOARD)
def end_round(request: HttpRequest, code: str) -> LiveBoard:
    """End the round for everyone. Open games end as they stand."""
    return board_of(rounds.end_round(as_owner(request, code).room), player_of(request))


@router.post("/rooms/{code}/rounds", response={201: LiveBoard, **PROBLEMS})
def next_round(
    request: HttpRequest, code: str, body: NextChoices | None = None
) -> Status[LiveBoard]:
    """End the round, and deal another. Each player joins again to get their game."""
    new = rounds.next_round(as_owner(request, code), body or NextChoices.model_validate({}))
    return Status(201, board_of(new, player_of(request)))


@router.patch("/rooms/{code}/players/{player_id}", response=_BOARD)
def rename_player(request: HttpRequest, code: str, player_id: str, body: Nickname) -> LiveBoard:
    """Give a player another nickname."""
    last = as_owner(request, code)
    members.rename(last.room, player_id, body.nickname)
    return board_of(last, player_of(request))


@router.delete("/rooms/{code}/players/{player_id}", response=_BOARD)
def remove_player(request: HttpRequest, code: str, player_id: str) -> LiveBoard:
    """Remove a player and their results. They cannot join this round again."""
    last = as_owner(request, code)
    members.remove(last.room, player_id)
    return board_of(last, player_of(request))


@router.post("/rooms/{code}/players/{player_id}/table", response={200: Seen, **PROBLEMS})
def look_at_table(request: HttpRequest, code: str, player_id: str, number: _Number = None) -> Seen:
    """A player's table as they see it. While the round runs, it makes your own game assisted."""
    seen = _round(as_owner(request, code), number)
    member = members.member_of(seen.room, player_id)
    stored = members.look_at(seen, member)
    return Seen(nickname=member.nickname, game=GameReply.of(stored, legal=False))


@router.get("/rooms/{code}/players/{player_id}/line", response={200: list[StepReply], **PROBLEMS})
def get_players_line(
    request: HttpRequest, code: str, player_id: str, number: _Number = None, start: Start = None
) -> HttpResponse:
    """A player's game, step by step, once its round has ended."""
    seen = _round(as_owner(request, code), number)
    stored = members.game_of(seen, members.member_of(seen.room, player_id))
    stored.check_unsealed()
    log = Log(stored)
    return page_of(log, log.line(), start).reply(request)


@router.get(
    "/rooms/{code}/results.csv",
    response={200: None, **PROBLEMS},
    openapi_extra=spreadsheets.AS_CSV,
)
def get_results(
    request: HttpRequest, code: str, excel: bool = False, language: str | None = None
) -> StreamingHttpResponse:
    """Every round's results. With `excel`, in words of that `language`, as Excel reads them."""
    room = as_owner(request, code).room
    rows = result_rows(room, language or get_language(), in_words=excel)
    return spreadsheets.download(rows, f"solitarium-{room.code}", excel=excel)


def _invitation(request: HttpRequest, last: Round) -> Invitation:
    player = player_of(request)
    return Invitation(
        **describe(last, player),
        is_member=last.room.members.filter(player=player).exists(),
        links=links_to(request, last.room.code),
    )


def _round(last: Round, number: int | None) -> Round:
    if number is None or number == last.number:
        return last
    if not 1 <= number < last.number:
        reason = phrase("This room's rounds run from 1 to {last}.", last=last.number)
        raise NotFoundError("unknown_round", reason)
    return last.room.rounds.get(number=number)
