from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from solitarium import spider
from solitarium.games.spider.arrangements import sample
from solitarium.games.spider.positions import write_position
from solitarium.solvers.spider.coach.views import after
from solitarium.solvers.spider.puzzles.collection import shipped
from solitarium.web.advice.own_games import shows_same_cards
from solitarium.web.play.models import StoredGame
from tests.support.api import Api
from tests.support.records import post, refusal
from tests.support.samples import DATA, THROWN_AWAY, spider_position

TYPED = (DATA / "typed/unknown-cards.txt").read_text("utf-8")
QUESTIONS = ["plans", "verdict", "arrangements"]


def ask(api, question, position, **more):
    return api.post(f"/study/{question}", {"position": position, "move": "deal", **more})


def in_sight(table):
    return write_position(spider.Table.from_view(table.view))


def table_of(game):
    return StoredGame.objects.get(pk=game["id"]).read_position()


def disguised(table):
    """With the columns the other way round, and spades and hearts exchanged."""
    swap = str.maketrans("SH", "HS")
    position = in_sight(table)
    columns = [[card.translate(swap) for card in pile] for pile in position["columns"][::-1]]
    return {**position, "columns": columns, "hidden": position["hidden"][::-1]}


def out_of_order(view):
    return sum(a.rank != b.rank + 1 for _, cards in view.columns for a, b in pairwise(cards))


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    monkeypatch.setattr("solitarium.web.study.api.SOLVER_SECONDS", 0.3)


def test_a_typed_position_is_read_with_no_token(db):
    read = post("/study/positions", {"position": f"{TYPED}\nMoves: 1-2, deal"}).json()
    assert read["moves"] == ["1-2", "deal"]
    assert (read["columns"][0], read["stock"], read["sets"]) == (
        ["??"] * 5 + ["QS"],
        ["??"] * 50,
        [],
    )


@pytest.mark.parametrize("question", ["positions", *QUESTIONS])
def test_a_third_copy_is_refused_with_the_card_and_its_place(api, question):
    reply = ask(api, question, TYPED.replace("KD", "QS").replace("7S", "QS"))
    assert refusal(reply) == (422, "too_many_of_a_card")
    assert (reply.json()["facts"]["card"], reply.json()["facts"]["column"]) == ("QS", 8)


def test_a_level_that_is_not_calibrated_says_so(api, monkeypatch):
    monkeypatch.setattr("solitarium.web.study.api.CALIBRATED", dict.fromkeys((1, 2, 4), False))
    assert ask(api, "plans", TYPED).json()["calibrated"] is False


def test_three_plans_come_ranked_in_the_players_language(api):
    told = ask(api, "plans", TYPED).json()
    chances = [plan["chance"] for plan in told["plans"]]
    assert (len(chances), chances[0], told["calibrated"]) == (3, told["chance"], True)
    assert chances == sorted(chances, reverse=True)
    spanish = api.post("/study/plans", {"position": TYPED}, **{"Accept-Language": "es"}).json()
    assert spanish["plans"][0]["moves"] == told["plans"][0]["moves"]
    assert spanish["reason"] != told["reason"]


def test_dealing_too_soon_has_a_cost_and_a_reason(api):
    told = ask(api, "verdict", TYPED).json()
    assert (told["grade"] in ("mistake", "blunder"), told["cost"] >= 0.05) == (True, True)
    assert told["reason"].startswith("This deals while a card could still turn in column")
    before = ask(api, "plans", TYPED).json()["chance"]
    assert told["chance"] + told["cost"] == pytest.approx(before)
    assert refusal(ask(api, "verdict", TYPED, move="1-2, " * 500)) == (422, "bad_field")
    assert refusal(ask(api, "verdict", TYPED, move="1-3")) == (422, "wrong_rank")
    assert refusal(ask(api, "verdict", TYPED, move="1-2, deal")) == (422, "chain_sees_ahead")


def test_a_won_position_is_no_error(api):
    won = {**spider_position(), "sets": ["S"] * 8}
    assert ask(api, "plans", won).json()["plans"] == []
    assert ask(api, "arrangements", won).json()["outcome"] == "winnable"


def test_every_arrangement_of_a_few_unknown_cards_is_solved(api, monkeypatch):
    monkeypatch.setattr("solitarium.web.study.api.SOLVER_SECONDS", 20)
    few = spider_position("KS QS JS TS 9S 8S 7S 6S 5S", "?? ?? ?? / 4S")
    told = ask(api, "arrangements", few).json()
    assert [told[key] for key in ("outcome", "arrangements", "won", "complete")] == [
        *("winnable", 6, 6, True)
    ]
    table = spider.read_position(THROWN_AWAY)
    for move in ask(api, "arrangements", THROWN_AWAY).json()["moves"]:
        table = table.play(move)
    assert table.is_won


@pytest.mark.parametrize("question", QUESTIONS)
def test_asking_about_your_own_game_marks_it_in_any_disguise(api, question):
    game, other = api.play(api.start(level=4), "deal"), api.start(level=2)
    stranger = Api().start(level=4, position=write_position(table_of(game)))
    assert ask(api, question, TYPED).json()["assisted"] == []
    position = disguised(table_of(game))
    assert refusal(ask(api, question, position, ask_first=True)) == (409, "running_game")
    assert not api.reload(game)["assisted"]
    assert ask(api, question, position).json()["assisted"] == [game["id"]]
    assert ask(api, question, position, ask_first=True).status_code == 200
    marked = [StoredGame.objects.get(pk=g["id"]).assisted for g in (game, other, stranger)]
    assert marked == [True, False, False]


def test_a_finished_game_is_not_marked(api):
    game = api.play(api.start(level=4), "deal", "resign")
    assert ask(api, "plans", in_sight(table_of(game))).json()["assisted"] == []
    assert api.reload(game) == game


def test_a_right_guess_at_the_hidden_cards_gets_the_same_reply_as_a_wrong_one(api):
    game = api.start(level=4)
    true = table_of(game)
    replies = []
    for guess in (true, sample(true.view, 1)):
        StoredGame.objects.update(assisted=False)
        position = write_position(guess)
        asked = (ask(api, "plans", position, ask_first=first) for first in (True, False))
        replies.append([(reply.status_code, reply.json()) for reply in asked])
    assert replies[0] == replies[1]
    # Nor does the table after the next deal, which the player has not seen, match the game.
    StoredGame.objects.update(assisted=False)
    assert ask(api, "plans", in_sight(true.play("deal"))).json()["assisted"] == []


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_room_may_forbid_the_board_and_confirms_no_card_before_its_start(api, question):
    game, later = api.start(level=4), timezone.now() + timedelta(hours=1)
    position = disguised(table_of(game))
    StoredGame.objects.update(forbidden="analysis", round_ends=later, opens=later)
    assert ask(api, question, position, ask_first=True).json()["assisted"] == []
    StoredGame.objects.update(opens=None)
    assert refusal(ask(api, question, position)) == (403, "help_forbidden")
    assert not StoredGame.objects.get().assisted


def test_a_game_whose_time_is_up_is_not_marked(api):
    game = api.play(api.start(level=4), "deal")
    StoredGame.objects.update(deadline=timezone.now())
    assert ask(api, "plans", in_sight(table_of(game))).json()["assisted"] == []


@pytest.mark.parametrize("route", ["hint", "outlook", "solution", "review", "coach-review"])
def test_help_with_a_typed_copy_marks_the_game_that_it_copies(api, monkeypatch, route):
    monkeypatch.setattr("solitarium.web.advice.api._OUTLOOK_SECONDS", 0.05)
    monkeypatch.setattr("solitarium.web.advice.reviews.LOOK_BACK_SECONDS", 0.05)
    game, other = api.start(level=4, daily=True), api.start(level=4)
    guess = write_position(sample(spider.read_position(disguised(table_of(game))), 0))
    copy = api.play(api.start(level=4, position=guess), "deal")
    original = StoredGame.objects.filter(pk=game["id"])
    original.update(forbidden="hints coach", round_ends=timezone.now() + timedelta(hours=1))
    assert refusal(api.post(f"/games/{copy['id']}/{route}")) == (403, "help_forbidden")
    assert not original.get().assisted
    original.update(round_ends=None)
    assert api.post(f"/games/{copy['id']}/{route}").status_code == 200
    assert [api.reload(each)["assisted"] for each in (game, other)] == [True, False]


def test_with_every_card_in_sight_a_move_does_not_hide_the_game_and_no_other_matches():
    endings = [puzzle for puzzle in shipped().values() if puzzle.aim == "win"]
    tangled = [puzzle.view for puzzle in endings if out_of_order(puzzle.view) >= 4][::20]
    assert len(tangled) >= 3
    for view in tangled:
        moved = [after(view, move) for move in view.legal_moves[::3]]
        assert all(shows_same_cards(view, each) for each in moved if each.sets == view.sets)
        assert len({each.deal for each in endings if shows_same_cards(view, each.view)}) == 1


def test_a_move_that_shows_no_card_does_not_hide_the_game():
    dealt = spider.deal(2, 3).play("deal")
    moved = dealt.play(dealt.legal_moves[0])
    assert moved.view != dealt.view
    assert shows_same_cards(dealt.view, moved.view)


def test_unrelated_games_do_not_match():
    openings = [spider.deal(1, number).view for number in range(1, 40)]
    assert [shows_same_cards(openings[0], view) for view in openings].count(True) == 1
    one, moved, other = (
        spider.read_position(spider_position(*columns)).view
        for columns in (
            ("KS QS JS TS 9S 8S", "AS 2S 3S 4S 5S 6S 7S"),
            ("KS QS JS TS 9S", "AS 2S 3S 4S 5S 6S 7S 8S"),
            ("KS QS JS TS 9S 8S", "AS 3S 2S 5S 4S 7S 6S"),
        )
    )
    assert shows_same_cards(one, moved)
    assert not shows_same_cards(one, other)
    assert shows_same_cards(one, replace(one, columns=one.columns[::-1]))


def test_the_same_ranks_in_other_suits_do_not_match():
    view = spider.read_text(TYPED).view
    assert not shows_same_cards(view, spider.read_text(TYPED.replace("QS", "QH")).view)
