"""A room's results for a spreadsheet, and a player's rooms for their export."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Prefetch

from solitarium.core.session import Status
from solitarium.core.words import phrase
from solitarium.web.accounts.models import Player
from solitarium.web.play.titles import RESULTS
from solitarium.web.rooms.mistakes import WrongSums
from solitarium.web.rooms.models import Room, Seat
from solitarium.web.rooms.replies import title_of
from solitarium.web.rooms.standings import rows_of, standings_of

_LINES_IN_A_CELL = 8
_COLUMNS = {
    "nickname": phrase("Nickname"),
    "round": phrase("Round"),
    "game": phrase("Game"),
    "place": phrase("Place"),
    "status": phrase("Result"),
    "score": phrase("Points"),
    "moves": phrase("Moves"),
    "seconds": phrase("Seconds"),
    "assisted": phrase("Assisted"),
}
_OPERATIONS = {
    "+": ("wrong_additions", phrase("Wrong additions")),
    "-": ("wrong_subtractions", phrase("Wrong subtractions")),
    "*": ("wrong_multiplications", phrase("Wrong multiplications")),
    "/": ("wrong_divisions", phrase("Wrong divisions")),
    "^": ("wrong_powers", phrase("Wrong powers")),
}
_ROMA_COLUMNS = {**dict(_OPERATIONS.values()), "false_lines": phrase("False lines")}


def result_rows(room: Room, language: str, *, in_words: bool) -> Iterator[list[object]]:
    """The headings, then a row for each member in each round. ``in_words`` translates them."""
    every_round = list(room.rounds.order_by("number"))
    has_roma = any(each.choices.game == "roma" for each in every_round)
    columns = _COLUMNS | _ROMA_COLUMNS if has_roma else _COLUMNS
    yield [title.words(language) if in_words else name for name, title in columns.items()]
    for each in every_round:
        title = " · ".join(part.words(language) for part in title_of(each))
        for standing in standings_of(each, rows_of(each), with_mistakes=True):
            cells = standing.model_dump(mode="json") | _mistake_cells(standing.mistakes)
            cells |= {"round": each.number, "game": title, "seconds": int(standing.seconds)}
            if in_words:
                is_absent = standing.status == "absent"
                result = phrase("Absent") if is_absent else RESULTS[Status(standing.status)]
                cells["status"] = result.words(language)
                answer = phrase("Yes") if standing.assisted else phrase("No")
                cells["assisted"] = answer.words(language)
                if not any(map(str.isalpha, standing.nickname)):  # or 007 would be 7, and 1-2 a day
                    cells["nickname"] = f"'{standing.nickname}"
            yield [cells.get(name) for name in columns]


def exported_rooms(player: Player) -> dict[str, Any]:
    """The rooms that a player owns, and what others' rooms keep of the player."""
    owned = [
        {
            "code": room.code,
            "locked": room.locked,
            "expires": room.expires.isoformat(),
            "rounds": list(room.rounds.order_by("number").values_list("chosen", flat=True)),
            "results": f"/api/v1/rooms/{room.code}/results.csv",
        }
        for room in player.rooms.order_by("pk")
    ]
    seats = Prefetch("seats", Seat.objects.select_related("round").order_by("round__number"))
    joined = [
        {
            "code": member.room.code,
            "nickname": member.nickname,
            "games": [
                {
                    "round": seat.round.number,
                    "id": str(seat.game_id),
                    "mistakes": WrongSums.of(
                        seat.false_lines, is_over=seat.round.is_over
                    ).model_dump(),
                }
                for seat in member.seats.all()
            ],
        }
        for member in player.memberships.select_related("room")
        .prefetch_related(seats)
        .order_by("pk")
    ]
    return {"owned": owned, "joined": joined}


def _mistake_cells(mistakes: WrongSums | None) -> dict[str, object]:
    if mistakes is None:
        return {}
    counts = {name: mistakes.operations.get(sign, 0) for sign, (name, _) in _OPERATIONS.items()}
    return {**counts, "false_lines": "; ".join((mistakes.lines or [])[:_LINES_IN_A_CELL])}
