"""Roma's pages, and the guided game's tables."""

from typing import cast

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from solitarium.games.roma.cards import EQUALS
from solitarium.games.roma.decks import own_decks
from solitarium.games.roma.game import Roma
from solitarium.games.roma.rules import MAX_MOVES
from solitarium.web.http.api import say
from solitarium.web.play.rules import games
from solitarium.web.roma import guide


@require_safe
def page(request: HttpRequest, name: str, **context: object) -> HttpResponse:
    return render(request, f"games/roma/{name}.html", {"game_name": Roma.name, **context})


def printable_deck(request: HttpRequest, level: int) -> HttpResponse:
    deck = cast("Roma", games()[Roma.name]).decks.get(level)
    if deck is None:
        raise Http404
    return page(
        request,
        "print-deck",
        level=level,
        title=say(deck.name),
        is_ours=level in own_decks(),
        cards=[*deck.numbers, *deck.operations, *[EQUALS] * deck.equals],
        moves=range(1, MAX_MOVES + 1),
    )


@require_safe
def guided_game(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"steps": guide.steps()}, json_dumps_params={"separators": (",", ":")})
