from datetime import UTC, date, datetime, timedelta
from itertools import accumulate, chain, cycle, islice, takewhile

import pytest

from solitarium.web.accounts.models import Player
from solitarium.web.competition import boards
from solitarium.web.competition.pace import ranked_time
from solitarium.web.competition.periods import Period, period_key
from tests.support.records import WINNING, board, places, refusal, register

pytestmark = pytest.mark.django_db
on_both = pytest.mark.usefixtures("both_databases")


@on_both
def test_each_measure_has_its_own_order(finish):
    ana, eva = register("Ana"), register("Eva")
    finish(ana, "won", gaps=[3, 9])
    for _ in range(2):
        finish(eva, "won", first=["2-7", "7-2"], gaps=[1, 2])
    finish(ana, "won", "roma")
    assert places(ana, "points", "points") == [(1, "Eva", 20800), (2, "Ana", 10400)]
    assert places(ana, "time", "seconds") == [(1, "Eva", 9), (2, "Ana", 24)]
    assert places(ana, "moves", "moves") == [(1, "Ana", 5), (2, "Eva", 7)]
    assert places(ana, "points", "clean_won", game="roma") == [(1, "Ana", 1)]


def test_only_unassisted_shuffled_games_of_registered_players_count(api, finish):
    ana = register("Ana")
    finish(api, "won")
    finish(ana, "assisted")
    finish(ana, "won", daily=True)
    chosen = api.get(f"/games/{finish(api, 'won')['id']}/proof").json()["deal"]
    finish(ana, "won", position=chosen)
    for measure in ("points", "time", "moves", "clean_win_rate"):
        assert board(ana, measure)["entries"] == []
    assert board(api, "points")["you"]["place"] is None


def test_periods(finish, clock):
    ana = register("Ana")
    for days in (
        15,
        4,
        1,
        0,
    ):  # 17 March, and then 1, 5 and 6 April: a Thursday, Monday and Tuesday
        finish(ana, "won")
        clock.wait(days=days)
    wins = {period: board(ana, "points", period=period)["you"]["clean_won"] for period in Period}
    assert wins == {"day": 1, "week": 2, "month": 3, "all": 4}
    assert board(ana, "points", period="month", day="2027-03-01")["you"]["clean_won"] == 1


def test_a_week_runs_across_the_new_year():
    days = [date(2026, 12, 27), date(2026, 12, 28), date(2027, 1, 3), date(2027, 1, 4)]
    weeks = [period_key(Period.WEEK, day) for day in days]
    assert weeks == ["2026-W52", "2026-W53", "2026-W53", "2027-W01"]


@on_both
def test_your_own_place_is_told_below_the_top_and_ties_share_one(finish, monkeypatch, client):
    monkeypatch.setattr(boards, "TOP", 3)
    players = [register(name) for name in "ABCDE"]
    for player, detours in zip(players, (0, 1, 1, 1, 2), strict=True):
        finish(player, "won", first=["2-7", "7-2"] * detours)
    assert places(players[0], "moves", "moves") == [(1, "A", 5), (2, "B", 7), (2, "C", 7)]
    assert [board(player, "moves")["you"]["place"] for player in players] == [1, 2, 2, 2, 5]
    finish(players[0], "won")
    assert [board(player, "points")["you"]["place"] for player in players] == [1, 2, 2, 2, 2]
    assert client.get("/api/v1/boards?game=spider&level=1").json()["you"] is None


def test_luck_does_not_top_the_win_rate_board(finish):
    lucky, short, steady = register("Lucky"), register("Short"), register("Steady")
    for player, won, lost in [(lucky, 1, 0), (short, 6, 4), (steady, 14, 11)]:
        for ending in ["won"] * won + ["lost"] * lost:
            finish(player, ending)
    assert places(lucky, "clean_win_rate", "clean_win_rate") == [
        (1, "Steady", 56),
        (2, "Short", 60),
    ]
    assert board(lucky, "clean_win_rate")["you"]["place"] is None


def test_skips_losses_and_help_all_count_against_the_clean_rate(finish):
    ana = register("Ana")
    for _ in range(7):
        ana.start()
    for ending in ("assisted", "lost", "won"):
        finish(ana, ending)
    assert places(ana, "clean_win_rate", "clean_win_rate") == [(1, "Ana", 10)]


def test_a_script_has_no_time_even_if_it_pauses_to_look_slow(finish, clock):
    script = register("Script")
    finish(script, "won", gaps=[0.01])
    game = script.play(script.start(), WINNING["spider"][0])
    script.post(f"/games/{game['id']}/pause", {"paused": True})
    clock.wait(minutes=1)
    script.play(game, *WINNING["spider"][1:])
    assert places(script, "time", "seconds") == []
    assert board(script, "points")["you"]["clean_won"] == 2


def test_a_pause_stops_the_players_clock_but_not_the_boards(finish, clock):
    ana = register("Ana")
    game = ana.start()
    for move, thought in zip(WINNING["spider"], (0, 5, 20, 10, 25), strict=True):
        ana.post(f"/games/{game['id']}/pause", {"paused": True})
        clock.wait(seconds=thought)
        game = ana.play(game, move)
    assert game["seconds"] == 0
    assert places(ana, "time", "seconds") == [(1, "Ana", 60)]


@pytest.mark.parametrize(
    ("gaps", "stands"),
    [
        pytest.param([0.3, 0.5, 0.9, 0.4] * 25, True, id="an expert"),
        pytest.param(([1, 3, 2, 2, 4, 1, 30] + [0.02] * 4) * 10, True, id="a train with tunnels"),
        pytest.param([0.2, 0.3, 0.4] * 30, False, id="too fast throughout"),
        pytest.param([300] + [0.01, 0.02] * 50, False, id="one wait and a burst"),
        pytest.param([1, 1.01, 1.02] * 30, False, id="a metronome"),
        pytest.param([5], False, id="too short to tell"),
    ],
)
def test_pace(gaps, stands):
    start = datetime(2027, 1, 1, tzinfo=UTC)
    arrivals = [start + timedelta(seconds=at) for at in accumulate(gaps, initial=0)]
    assert ranked_time(arrivals) == (round(1000 * sum(gaps)) if stands else None)


def in_batches(gaps, sizes):
    """When actions arrive, if each request leaves with the last of its actions."""
    start, times = datetime(2027, 1, 1, tzinfo=UTC), iter(accumulate(gaps, initial=0))
    batches = takewhile(bool, (list(islice(times, size)) for size in chain([1], cycle(sizes))))
    return [start + timedelta(seconds=batch[-1]) for batch in batches for _ in batch]


@pytest.mark.parametrize(
    ("gaps", "sizes", "stands"),
    [
        pytest.param([0.3, 0.5, 0.9, 0.4, 2] * 25, [1, 6, 2, 9], True, id="an expert"),
        pytest.param([1, 3, 2, 8, 4, 1, 30] * 20, [3, 1, 1, 2], True, id="a thinker"),
        pytest.param([1, 3, 2, 8, 4] * 30, [2, 1, 3] * 15 + [60], True, id="an ending offline"),
        pytest.param([0.2, 0.3, 0.4] * 30, [1, 6, 2], False, id="too fast throughout"),
        pytest.param([1] * 90, [1, 6, 2, 9], False, id="a fixed sleep for each action"),
        pytest.param([3, 1, 1, 1, 1.5, 1.5] * 20, [1, 3, 2], False, id="one for each request"),
        pytest.param([1, 3, 2, 8, 4, 1, 30] * 20, [30, 70, 40], False, id="a few huge requests"),
        pytest.param([1, 3, 2] * 30, [200], False, id="all in one request"),
    ],
)
def test_pace_in_batches(gaps, sizes, stands):
    assert ranked_time(in_batches(gaps, sizes)) == (round(1000 * sum(gaps)) if stands else None)


def test_an_even_clock_gives_away_a_script_that_drives_the_page():
    arrivals = in_batches([1, 3, 2, 8] * 20, [1, 6, 2])
    assert ranked_time(arrivals)
    assert ranked_time(arrivals, range(0, 3500 * len(arrivals), 3500)) is None


def test_a_win_in_batches_is_ranked_by_the_servers_time(finish, clock):
    ana, moves = register("Ana"), WINNING["spider"]
    game = ana.start()
    for turn, end, wait in [(0, 1, 9), (1, 4, 5), (4, 5, 0)]:
        claimed = [0.1 * at**2 for at in range(turn, end)]
        body = {"turn": turn, "actions": moves[turn:end], "seconds": claimed}
        assert ana.post(f"/games/{game['id']}/actions", body).status_code == 200
        clock.wait(seconds=wait)
    assert places(ana, "time", "seconds") == [(1, "Ana", 14)]


def test_bans_and_renames_reach_the_boards(finish):
    ana, eva = register("Ana"), register("Eva")
    for player in (ana, ana, eva):
        finish(player, "won")
    stored = Player.objects.get(name="Ana")
    stored.is_active = False
    stored.save(update_fields=["is_active"])
    assert places(eva, "points", "clean_won") == [(1, "Eva", 1)]
    stored.is_active, stored.name = True, "Anna"
    stored.save(update_fields=["is_active", "name"])
    assert places(eva, "points", "clean_won") == [(1, "Anna", 2), (2, "Eva", 1)]
    assert Player.objects.named("ANNA").exists()


@pytest.mark.parametrize(
    "query", ["", "game=chess", "game=spider&level=3", "game=roma&by=x", "game=roma&day=soon"]
)
def test_bad_questions(api, query):
    assert refusal(api.get(f"/boards?{query}"))[0] == 422
