"""The pages of rooms. None looks a code up: their scripts ask the API, which limits guessing."""

import io
from uuid import UUID

import segno
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_safe

from solitarium.web.accounts.auth import visitor
from solitarium.web.http.api import say
from solitarium.web.play.rules import games
from solitarium.web.roma import decks
from solitarium.web.rooms.codes import links_to, tidy_code
from solitarium.web.rooms.models import KEEP_ROOMS, MAX_PLAYERS, Room


@require_safe
def rooms_page(request: HttpRequest) -> HttpResponse:
    context = {"offer": _offer(request), "days": KEEP_ROOMS.days, "players": MAX_PLAYERS}
    return render(request, "rooms/rooms.html", context)


@require_safe
def room_page(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "rooms/room.html", {"offer": _offer(request), "code": _readable(code)})


@require_safe
def room_of_game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """Where the table's links lead. Only the game's player is told the code."""
    player = visitor(request)
    room = Room.objects.filter(members__player=player, members__seats__game=game_id).first()
    return redirect("room", room.code) if player and room else redirect("rooms")


@require_safe
def table_page(request: HttpRequest, code: str, player_id: int) -> HttpResponse:
    return render(request, "rooms/table.html", {"code": _readable(code), "player_id": player_id})


@require_safe
def qr_code(request: HttpRequest, code: str, link: int) -> HttpResponse:
    """One of the invitation's links, by its index."""
    links, picture = links_to(request, _readable(code)), io.BytesIO()
    if link >= len(links):
        raise Http404
    made = segno.make_qr(links[link], error="m")
    made.save(picture, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(picture.getvalue(), "image/svg+xml")


def _readable(code: str) -> str:
    if tidy := tidy_code(code):
        return tidy
    raise Http404


def _offer(request: HttpRequest) -> list[dict[str, object]]:
    """What a round can be of."""
    player = visitor(request)
    own = list(decks.owned_by(player).values("id", "name")) if player else []
    return [
        {
            "game": rules.name,
            "title": say(rules.title),
            "levels": [
                {"level": level, "title": say(title)} for level, title in rules.levels.items()
            ],
            "defaultLevel": rules.default_level,
            "goals": rules.goals,
            "decks": own if rules.name == "roma" else [],
        }
        for rules in sorted(games(), key=lambda rules: rules.name != settings.FRONT_GAME)
    ]


urlpatterns = [
    path("rooms", rooms_page, name="rooms"),
    path("rooms/<code>", room_page, name="room"),
    path("rooms/<code>/players/<int:player_id>", table_page),
    path("rooms/<code>/qr-<int:link>.svg", qr_code),
    path("games/<uuid:game_id>/room", room_of_game),
]
