import itertools
import random
import statistics
from collections import defaultdict

import pytest

from solitarium.core.session import History, Status
from solitarium.web.accounts.models import Player
from solitarium.web.play import store
from solitarium.web.play.models import StoredGame
from solitarium.web.stats import figures, history
from tests.support.api import Api
from tests.support.records import WINNING, board, refusal, register, sign_in

pytestmark = pytest.mark.django_db
on_both = pytest.mark.usefixtures("both_databases")


@on_both
def test_each_figure(api, finish):
    finish(api, "won")
    finish(api, "won", gaps=[10], first=["2-7", "7-2"])
    api.start()
    finish(api, "assisted", gaps=[5])
    finish(api, "begun")
    finish(api, "won", gaps=[5])
    api.start()
    assert api.get("/me/stats").json() == [
        {
            "game": "spider",
            "level": 1,
            "kind": "shuffled",
            "played": 6,
            "won": 4,
            "clean_won": 3,
            "lost": 1,
            "skipped": 1,
            "win_rate": 80,
            "clean_win_rate": 50,
            "best_score": 10400,
            "total_score": 4 * 10400 + 9100,
            "best_seconds": 14,
            "median_seconds": 25,
            "fewest_moves": 5,
            "streak": 1,
            "best_streak": 3,
        }
    ]


def test_skipped_games_alone_give_rates_of_zero(api):
    api.start()
    api.start()
    (row,) = api.get("/me/stats").json()
    assert (row["win_rate"], row["clean_win_rate"], row["median_seconds"]) == (0, 0, None)


def test_a_game_and_its_tally_are_stored_together_or_not_at_all(api, finish):
    def fail(**_):
        raise ZeroDivisionError

    game = api.play(api.start(), *WINNING["spider"][:-1])
    store.game_ended.connect(fail)
    try:
        with pytest.raises(ZeroDivisionError):
            api.act(game, WINNING["spider"][-1])
    finally:
        store.game_ended.disconnect(fail)
    assert (api.reload(game)["status"], api.get("/me/stats").json()) == ("playing", [])
    assert [api.act(game, WINNING["spider"][-1]).status_code for _ in range(2)] == [200, 200]
    assert api.get("/me/stats").json()[0]["won"] == 1


def live_a_little(api, chance, clock, pauses):
    """Start a game, and play some or all of it with every kind of detour."""
    name = chance.choice(["spider"] * 7 + ["roma"])
    source = chance.choice([{}, {}, {}, {"daily": True}, {"number": 1}])
    reply = api.post("/games", {"game": name, "level": 1, **source})
    if reply.status_code == 409:
        return
    game, line = reply.json(), ["deal"] * 2 if "number" in source else WINNING[name]
    slip = 1 / len(line)
    while game["status"] == "playing" and chance.random() > slip / 3 and game["undos"] < len(line):
        action = line[game["undos"]]
        if chance.random() < slip / 2:
            action = chance.choice(["undo", "redo", "restart", "resign"])
        if chance.random() < slip:
            api.post(f"/games/{game['id']}/pause", {"paused": True})
            clock.wait(seconds=100)
            pauses.append((game["id"], clock.now))
        for _ in range(chance.choice([1, 1, 2])):  # the reply may be lost, and the move sent again
            reply = api.act(game, action)
        if reply.status_code != 200:
            break
        game = reply.json()
        clock.wait(seconds=chance.randint(1, 9))


def replayed(stored, pauses):
    """How a game went, from its deal and its log alone."""
    rules, log = stored.rules, list(stored.actions.order_by("turn"))
    session = History(rules, rules.unpack(stored.deal), [each.action for each in log]).session
    status = session.status
    if status is Status.PLAYING:  # it was left for another
        status = Status.LOST if session.started else Status.SKIPPED
    seconds = None
    if status is Status.WON:
        paused = sum(game == str(stored.id) and at > log[0].at for game, at in pauses)
        seconds = round((log[-1].at - log[0].at).total_seconds()) - 100 * paused
    return {
        "status": status,
        # A second try at a daily deal is assisted, whatever its log says.
        "clean": not session.assisted and not (stored.day and stored.kind == "chosen"),
        "score": 0 if status is Status.SKIPPED else rules.score(session.position),
        "moves": session.step.moves,
        "seconds": seconds,
        "ranked": stored.kind == "shuffled" and not stored.brought,
    }


def recounted(games):
    wins = [game for game in games if game["status"] == "won"]
    results = "".join(game["status"][0] for game in games)
    runs = [len(run) for run in results.replace("s", "").split("l")]
    clean = sum(game["clean"] for game in wins)
    return {
        "played": len(games),
        "won": len(wins),
        "clean_won": clean,
        "lost": results.count("l"),
        "skipped": results.count("s"),
        "win_rate": 100 * len(wins) / max(len(wins) + results.count("l"), 1),
        "clean_win_rate": 100 * clean / len(games),
        "best_score": max(game["score"] for game in games),
        "total_score": sum(game["score"] for game in games),
        "best_seconds": min((game["seconds"] for game in wins), default=None),
        "median_seconds": statistics.median(game["seconds"] for game in wins) if wins else None,
        "fewest_moves": min((game["moves"] for game in wins), default=None),
        "streak": runs[-1],
        "best_streak": max(runs),
    }


@on_both
def test_the_tallies_equal_a_recount_from_the_logs(finish, clock):
    chance, pauses = random.Random(1), []
    ana, guest = register("Ana"), Api()
    for round_ in range(50):
        live_a_little(chance.choice([ana, ana, guest]), chance, clock, pauses)
        if round_ in (15, 30):
            ana, guest = sign_in("Ana", guest), Api()
            clock.wait(days=1)

    groups = defaultdict(list)
    for stored in Player.objects.get(name="Ana").games.exclude(ended=None).order_by("ended"):
        groups[stored.game, stored.level, stored.kind].append(replayed(stored, pauses))
    told = {
        (row.pop("game"), row.pop("level"), row.pop("kind")): row
        for row in ana.get("/me/stats").json()
    }
    assert told == {key: recounted(games) for key, games in groups.items()}
    every = list(itertools.chain(*groups.values()))
    assert {game["status"] for game in every} == {"won", "lost", "skipped"}

    ranked = [game for game in groups["spider", 1, "shuffled"] if game["ranked"]]
    you = board(ana, "points")["you"]
    assert (you["played"], you["clean_won"]) == (len(ranked), recounted(ranked)["clean_won"])
    assert you["points"] == sum(game["score"] for game in ranked if game["clean"])


def test_the_trend_is_a_moving_rate_with_its_interval(api, finish, monkeypatch):
    monkeypatch.setattr(figures, "MIN_WINDOW", 4)
    endings = ["lost", "lost", "won", "lost", "won", "won", "won"]
    for ending in endings:
        finish(api, ending)
    points = api.get("/me/trend?game=spider&level=1").json()
    assert [point["games"] for point in points] == [1, 2, 3, 4, 4, 4, 4]
    assert [round(point["win_rate"]) for point in points] == [0, 0, 33, 25, 50, 75, 75]
    assert (points[-1]["low"], points[-1]["high"]) == pytest.approx((30.06, 95.44), abs=0.01)

    monkeypatch.setattr(figures, "MAX_POINTS", 3)
    points = api.get("/me/trend?game=spider&level=1").json()
    assert [point["number"] for point in points] == [1, 4, 7]
    assert api.get("/me/trend?game=roma&level=1").json() == []


@on_both
def test_history_pages_skip_and_repeat_nothing(api, finish, clock, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 2)
    ids = {finish(api, "lost")["id"] for _ in range(5)}
    StoredGame.objects.update(ended=clock.now)
    finish(Api(), "lost")
    seen, before = [], ""
    while before is not None:
        page = api.get(f"/me/history?before={before}").json()
        seen += [game["id"] for game in page["games"]]
        before = page["next"]
        latest = finish(api, "lost", "roma")
    assert sorted(seen) == sorted(ids)
    assert api.get("/me/history").json()["games"][0]["id"] == latest["id"]
    assert {game["game"] for game in api.get("/me/history?game=spider").json()["games"]} == {
        "spider"
    }
    assert api.get("/me/history?kind=daily").json() == {"games": [], "next": None}


@on_both
def test_bad_questions(api):
    for query, status in [
        ("history?game=chess", 422),
        ("history?kind=x", 422),
        ("history?before=x", 404),
        ("trend?game=spider", 422),
    ]:
        assert refusal(api.get(f"/me/{query}"))[0] == status
    assert api.get(f"/me/history?level={10**30}").json()["games"] == []
