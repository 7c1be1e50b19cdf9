"""Everything that is stored about a player, sent a game at a time."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.http import HttpRequest, StreamingHttpResponse
from ninja import Router

from solitarium.web.accounts.api import tokens_of
from solitarium.web.accounts.auth import player_of, token_of
from solitarium.web.accounts.models import Player
from solitarium.web.accounts.profile import describe
from solitarium.web.competition.proofs import Proof
from solitarium.web.http.api import PROBLEMS
from solitarium.web.play.models import StoredGame
from solitarium.web.stats.figures import statistics_of
from solitarium.web.stats.history import GameSummary

router = Router(tags=["accounts"])

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_BATCH = 200


@router.get("/me/export.json", response={200: dict[str, Any], **PROBLEMS})
def export_json(request: HttpRequest) -> StreamingHttpResponse:
    """Your account, statistics and games, with each game's actions.

    A game's cards and secret are left out while it runs, and a daily deal's actions too until its
    day ends.
    """
    player = player_of(request)
    head = {
        "account": describe(player).model_dump(mode="json"),
        "tokens": [token.model_dump(mode="json") for token in tokens_of(player, token_of(request))],
        "statistics": [row.model_dump(mode="json") for row in statistics_of(player)],
    }

    def parts() -> Iterator[str]:
        yield json.dumps(head).removesuffix("}") + ', "games": ['
        for index, stored in enumerate(_games_of(player)):
            yield f"{',' if index else ''}\n{json.dumps(_in_full(stored))}"
        yield "\n]}\n"

    return _download(parts(), "application/json", "solitarium.json")


@router.get(
    "/me/export.csv",
    response={200: None, **PROBLEMS},
    openapi_extra={"responses": {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}},
)
def export_csv(request: HttpRequest) -> StreamingHttpResponse:
    """Your games as a spreadsheet, one to a row."""
    player = player_of(request)

    def parts() -> Iterator[str]:
        # Without the byte order mark, Excel would misread accents.
        yield "\ufeff" + _row(["player", *GameSummary.model_fields])
        for stored in _games_of(player):
            yield _row([player.name, *GameSummary.of(stored).model_dump(mode="json").values()])

    return _download(parts(), "text/csv; charset=utf-8", "solitarium.csv")


def _games_of(player: Player) -> Iterator[StoredGame]:
    """Oldest first, in batches, so that a slow download keeps no cursor open."""
    ids = list(player.games.order_by("created").values_list("pk", flat=True))
    for at in range(0, len(ids), _BATCH):
        yield from player.games.filter(pk__in=ids[at : at + _BATCH]).order_by("created")


def _in_full(stored: StoredGame) -> dict[str, Any]:
    rules = stored.rules
    log = stored.actions.order_by("turn").values_list("action", "at", "milliseconds")
    return {
        **GameSummary.of(stored).model_dump(mode="json"),
        "deal": rules.write(rules.unpack(stored.deal)) if stored.may_be_shown else None,
        "proof": Proof.of(stored).model_dump() if stored.secret else None,
        "actions": None
        if stored.is_sealed
        else [
            {"action": action, "at": at.isoformat(), "seconds": milliseconds / 1000}
            for action, at, milliseconds in log
        ],
    }


def _row(cells: Iterable[object]) -> str:
    """A line of CSV. An apostrophe keeps a spreadsheet from running a name as a formula."""
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(
        f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_SIGNS) else cell
        for cell in cells
    )
    return line.getvalue()


def _download(parts: Iterator[str], content_type: str, name: str) -> StreamingHttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return StreamingHttpResponse(parts, content_type=content_type, headers=headers)
