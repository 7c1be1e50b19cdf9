"""Everything that is stored about a player, sent a game at a time."""

import json
from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.urls import reverse
from ninja import Router

from solitarium.web.accounts.api import tokens_of
from solitarium.web.accounts.auth import player_of, token_of
from solitarium.web.accounts.profile import describe
from solitarium.web.competition.coach_results import CoachReply
from solitarium.web.competition.proofs import Proof
from solitarium.web.http import spreadsheets
from solitarium.web.http.api import PROBLEMS
from solitarium.web.play import store
from solitarium.web.play.models import StoredGame
from solitarium.web.puzzles.records import exported_puzzles, exported_review
from solitarium.web.roma import decks_api
from solitarium.web.rooms.results import exported_rooms
from solitarium.web.stats.figures import statistics_of
from solitarium.web.stats.history import GameSummary
from solitarium.web.stats.progress import achievements_of

router = Router(tags=["accounts"])

_DIGITS_IN_EXCEL = 11  # it shows more with an exponent, and rounds past 15
_BATCH = 100
_ACTIONS_AT_ONCE = 1000


@router.get("/me/export.json", response={200: dict[str, Any], **PROBLEMS})
def export_json(request: HttpRequest) -> StreamingHttpResponse:
    """Your account, statistics, achievements, decks and games, with each game's actions and link.

    A game's cards and secret are left out while it runs. Its actions are too, until a daily deal's
    day or a room's round ends.
    """
    player = player_of(request)
    games = store.games_of(player)
    head = {
        "account": describe(player).model_dump(mode="json"),
        "tokens": [token.model_dump(mode="json") for token in tokens_of(player, token_of(request))],
        "statistics": [row.model_dump(mode="json") for row in statistics_of(player)],
        "achievements": [
            each.model_dump(mode="json") for each in achievements_of(player) if each.earned
        ],
        "decks": list(decks_api.exported(player)),
        "puzzles": exported_puzzles(player),
        "rooms": exported_rooms(player),
    }

    def parts() -> Iterator[str]:
        yield _up_to("games", head)
        for index, stored in enumerate(_oldest_first(games)):
            yield ",\n" if index else "\n"
            yield from _in_full(stored)
        yield "\n]}\n"

    return spreadsheets.attachment(parts(), "application/json", "solitarium.json")


@router.get("/me/export.csv", response={200: None, **PROBLEMS}, openapi_extra=spreadsheets.AS_CSV)
def export_csv(request: HttpRequest, excel: bool = False) -> StreamingHttpResponse:
    """Your games, one to a row. With `excel`, in a form that Excel reads in any language."""
    player = player_of(request)
    games = store.games_of(player)

    def rows() -> Iterator[list[object]]:
        yield ["player", *GameSummary.model_fields]
        for game in map(GameSummary.of, _oldest_first(games)):
            cells = _for_excel(game) if excel else game.model_dump(mode="json")
            yield [player.name, *cells.values()]

    return spreadsheets.download(rows(), "solitarium", excel=excel)


def _oldest_first(games: QuerySet[StoredGame]) -> Iterator[StoredGame]:
    """In batches, so that a slow download keeps no cursor open."""
    ordered = rest = games.order_by("created", "pk")
    # No index has this order, so each sorting of the player's games serves many batches.
    while keys := list(rest.values_list("created", "pk")[: _BATCH * _BATCH]):
        for at in range(0, len(keys), _BATCH):
            batch = ordered.filter(pk__in=[pk for _, pk in keys[at : at + _BATCH]])
            yield from batch.select_related("share", "coach_result", "review").defer(
                "position", "undone", "last_hint"
            )
        created, pk = keys[-1]
        rest = ordered.filter(Q(created__gt=created) | Q(created=created, pk__gt=pk))


def _in_full(stored: StoredGame) -> Iterator[str]:
    rules, share = stored.rules, getattr(stored, "share", None)
    coach = getattr(stored, "coach_result", None)
    game = {
        **GameSummary.of(stored).model_dump(mode="json"),
        "study": stored.study,
        "deal": rules.write(rules.unpack(stored.deal)) if stored.may_be_shown else None,
        "proof": Proof.of(stored).model_dump() if stored.secret else None,
        "share": share and {"key": share.key, "path": reverse("shared", args=[share.key])},
        "coach": coach and CoachReply.of(coach).model_dump(),
        "review": exported_review(stored),
    }
    if stored.is_sealed:
        yield json.dumps({**game, "actions": None})
        return
    yield _up_to("actions", game)
    log = stored.actions.order_by("turn").values_list("action", "at", "milliseconds")
    for done in range(0, stored.turn, _ACTIONS_AT_ONCE):
        last = min(done + _ACTIONS_AT_ONCE, stored.turn)
        actions = [
            {"action": action, "at": at.isoformat(), "seconds": milliseconds / 1000}
            for action, at, milliseconds in log.filter(turn__gt=done, turn__lte=last)
        ]
        yield (", " if done and actions else "") + json.dumps(actions)[1:-1]
    yield "]}"


def _up_to(name: str, fields: dict[str, Any]) -> str:
    """An object as JSON, left open at the start of one more field, which is a list."""
    return json.dumps({**fields, name: []}).removesuffix("]}")


def _for_excel(game: GameSummary) -> dict[str, Any]:
    """Whole seconds, as the decimal mark varies, and as text a number that Excel would round."""
    cells = game.model_dump(mode="json") | {
        "seconds": int(game.seconds),
        "created": f"{game.created:%Y-%m-%d %H:%M:%S}",
        "ended": game.ended and f"{game.ended:%Y-%m-%d %H:%M:%S}",
    }
    if game.number and len(game.number) > _DIGITS_IN_EXCEL:
        cells["number"] = f"'{game.number}"
    return cells
