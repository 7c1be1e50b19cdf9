"""What is new for a player when a game ends: bests, streaks, achievements and places."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from solitarium.core.session import Status
from solitarium.web.accounts.auth import player_of
from solitarium.web.accounts.models import Player
from solitarium.web.competition.boards import Measure, place_of
from solitarium.web.competition.periods import Period, daily_key, period_key
from solitarium.web.http.api import PROBLEMS
from solitarium.web.play import store
from solitarium.web.play.models import Kind, StoredGame
from solitarium.web.stats.progress import Achievement, achievements_of, progress_in

router = Router(tags=["statistics"])


class NewBest(BaseModel):
    of: str = Field(description="`score`, `milliseconds` or `moves`.")
    value: int
    previous: int


class Place(BaseModel):
    by: Measure = Field(description="The daily board, or one of the game's week.")
    place: int
    listed: bool = Field(description="False for a guest, who would have that place on registering.")


class News(BaseModel):
    """Bests and streaks are of the game's level and kind. Chosen and room games have none."""

    first_win: bool = False
    bests: list[NewBest] = []
    streak: int = Field(default=0, description="Wins in a row, or for a daily deal days in a row.")
    achievements: list[Achievement] = []
    places: list[Place] = []


@router.get("/games/{game_id}/news", response={200: News, **PROBLEMS})
def get_news(request: HttpRequest, game_id: str) -> News:
    """What an ended game brought you, as far as no later game has outdone it."""
    player = player_of(request)
    stored = store.find(player, game_id)
    stored.check_over()
    if stored.kind in (Kind.CHOSEN, Kind.ROOM) or not stored.started:
        return News()
    progress = progress_in(player, stored.game, stored.level, stored.kind)
    bests = {name: best for name, best in progress.bests.items() if best.game == stored.id}
    first_win = "moves" in bests and bests["moves"].previous is None
    news = News(
        first_win=first_win,
        bests=[
            NewBest(of=name, value=best.value, previous=best.previous)
            for name, best in bests.items()
            if best.previous is not None and not first_win
        ],
        achievements=[each for each in achievements_of(player) if each.game_id == str(stored.id)],
        places=_places(player, stored),
    )
    if stored.status == Status.WON and progress.last_game == stored.id:
        if stored.kind == Kind.SHUFFLED:
            tally = player.tallies.get(game=stored.game, level=stored.level, kind=stored.kind)
            news.streak = tally.streak
        elif progress.last_day_won == stored.day:
            news.streak = progress.days
    return news


def _places(player: Player, stored: StoredGame) -> list[Place]:
    """On the boards that the game can have changed for the better."""
    if not stored.is_ranked or stored.assisted or stored.ended is None:
        return []
    if stored.day:
        period, measures = daily_key(stored.day), [Measure.DAILY]
    else:
        period = period_key(Period.WEEK, stored.ended.date())
        measures = [Measure.POINTS] * bool(stored.score) + [Measure.TIME] * stored.is_clean_win
    own = player.standings.filter(game=stored.game, level=stored.level, period=period).first()
    return [
        Place(by=by, place=place, listed=own.listed)
        for by in measures
        if own and (place := place_of(own, by))
    ]
