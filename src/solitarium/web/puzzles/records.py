"""What the export and signing in need of a player's puzzles and reviews."""

from typing import Any

from solitarium.web.accounts.models import Player
from solitarium.web.play.models import StoredGame
from solitarium.web.puzzles.api import progress_of
from solitarium.web.puzzles.reviews import accuracy_of


def exported_puzzles(player: Player) -> dict[str, Any]:
    ordered = player.puzzle_results.order_by("at", "pk")
    results = [
        {**row, "moves": row["moves"].split(), "at": row["at"].isoformat()}
        for row in ordered.values("puzzle", "rating", "solved", "helped", "moves", "at")
    ]
    return {"rating": progress_of(player).rating, "results": results}


def exported_review(stored: StoredGame) -> dict[str, Any] | None:
    if not (review := getattr(stored, "review", None)):
        return None
    fields = ("step", "table", "played", "cost", "better", "tries", "mended")
    return {
        "choices": review.choices,
        "accuracy": accuracy_of([review]) if review.choices else None,
        "mistakes": list(stored.mistakes.order_by("step").values(*fields)),
    }


def bring_results(guest: Player, player: Player) -> None:
    """Of two results at one puzzle, the earlier stays. Reviews go wherever their games do."""
    own = dict(player.puzzle_results.values_list("puzzle", "at"))
    theirs = guest.puzzle_results.values_list("puzzle", "at")
    earlier = [puzzle for puzzle, at in theirs if puzzle not in own or at < own[puzzle]]
    player.puzzle_results.filter(puzzle__in=earlier).delete()
    guest.puzzle_results.filter(puzzle__in=earlier).update(player=player)
