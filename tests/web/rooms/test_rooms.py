"""Making and joining rooms, their boards, and what an owner can do."""

import pytest

from solitarium.solvers.roma import trials
from solitarium.web.advice import executor
from solitarium.web.http.refusals import BusyError
from solitarium.web.ops.restored import retire_secrets
from solitarium.web.play.models import StoredGame
from solitarium.web.play.rules import games
from solitarium.web.roma import decks
from solitarium.web.roma.models import StoredDeck
from solitarium.web.rooms import members, rounds
from solitarium.web.rooms.models import Member, Round
from tests.support.rooms import Room, refusal, won_deal

pytestmark = pytest.mark.usefixtures("db")


def summary(room, *fields):
    return [tuple(each[name] for name in ("nickname", *fields)) for each in room.board()["players"]]


@pytest.mark.usefixtures("both_databases")
@pytest.mark.parametrize("game", ["spider", "roma"])
def test_everyone_gets_the_same_deal_and_one_game(game):
    room = Room(game=game)
    ana, first = room.join("Ana")
    _, second = room.join("Bruno")
    assert (first["kind"], first["ranked"], first["number"]) == ("room", False, None)
    assert first["table"] == second["table"]
    assert first["id"] != second["id"]
    assert room.join("Another name", ana)[1]["id"] == first["id"]
    assert summary(room, "status", "score", "moves", "assisted") == [
        ("Ana", "playing", 0, 0, False),
        ("Bruno", "playing", 0, 0, False),
    ]
    assert ana.get(room.path).json()["game"] == first["id"]
    assert ana.get(f"/games/{first['id']}/room").json()["code"] == room.code
    assert [each["code"] for each in ana.get("/rooms").json()] == [room.code]


def test_each_room_has_its_own_deal_and_ends_no_other_game(api):
    shuffled = api.start()
    games = [Room().join("Ana", api)[1] for _ in range(2)]
    assert games[0]["table"] != games[1]["table"]
    assert [api.reload(game)["status"] for game in (shuffled, *games)] == ["playing"] * 3


def test_a_numbered_deal_and_a_goal(api):
    room = Room(game="roma", number=7, goal=3)
    game = room.join("Ana")[1]
    assert (game["number"], game["goal"]) == ("7", 3)
    assert game["table"] == api.start("roma", number=7, goal=3)["table"]
    assert api.get(f"{room.path}/invitation").json()["choices"]["number"] == "7"


def test_the_board_ranks_wins_then_points_then_no_help_then_time(stack, wait):
    level, position, moves = won_deal("roma")
    room = Room(game="roma", level=level)
    stack(room, position)
    joined = {name: room.join(name) for name in ("idle", "helped", "slow", "quick", "a", "b")}

    def play(name, actions):
        player, game = joined[name]
        reply = player.post(f"/games/{game['id']}/actions", {"turn": 0, "actions": actions})
        assert reply.status_code == 200

    play("helped", [moves[0], "undo", *moves])
    play("quick", moves)
    wait(minutes=1)
    play("slow", moves)
    play("a", moves[:-1])
    play("b", moves[:-1])
    assert summary(room, "place", "status") == [
        ("quick", 1, "won"),
        ("slow", 2, "won"),
        ("helped", 3, "won"),
        ("a", 4, "playing"),
        ("b", 4, "playing"),
        ("idle", None, "playing"),
    ]
    quick = joined["quick"][0]
    assert [(row["kind"], row["won"]) for row in quick.get("/me/stats").json()] == [("room", 1)]
    assert not any(each["earned"] for each in quick.get("/me/achievements").json())
    assert quick.get(f"/boards?game=roma&level={level}&by=points").json()["you"] is None


def test_only_the_owner_runs_the_room(api):
    room = Room()
    ana, _ = room.join("Ana")
    player = f"/players/{room.standing('Ana')['id']}"
    assert refusal(api.get(room.path)) == (404, "not_in_room")
    for method, route in [
        ("patch", ""),
        ("delete", ""),
        ("post", "/start"),
        ("post", "/end"),
        ("post", "/rounds"),
        ("get", "/results.csv"),
        ("patch", player),
        ("delete", player),
        ("post", f"{player}/table"),
        ("get", f"{player}/line"),
    ]:
        body = {"locked": True, "nickname": "Mine"}
        assert refusal(ana.send(method, room.path + route, body)) == (403, "not_owner")
        assert refusal(api.send(method, room.path + route, body)) == (404, "not_in_room")
    assert refusal(api.send("delete", Room(api).path + player)) == (404, "unknown_player")


def test_a_code_may_be_typed_loosely(api):
    code = Room().code
    typed = f" {code[:3].lower()} - {code[3:]}"
    assert api.get(f"/rooms/{typed}/invitation").json()["code"] == code


def test_who_cannot_join_is_told_why(api, monkeypatch):
    room = Room()
    room.join("Ana María")
    assert refusal(api.post("/rooms/AAAAAA/players", {"nickname": "x"})) == (404, "unknown_room")
    assert refusal(room.knock(api, " ana  MARI\u0301A")) == (409, "nickname_taken")
    for nickname in ("", "x" * 31, "a\u202eb", "…"):
        assert refusal(room.knock(api, nickname)) == (422, "bad_name")
    with monkeypatch.context() as patch:
        patch.setattr(members, "MAX_PLAYERS", 1)
        assert refusal(room.knock(api, "Bruno")) == (409, "room_full")
    room.ask("patch", body={"locked": True})
    assert refusal(room.knock(api, "Bruno")) == (403, "room_locked")
    room.ask("patch", body={"locked": False})
    room.ask("post", "/end")
    assert refusal(room.knock(api, "Bruno")) == (409, "round_over")
    assert summary(room) == [("Ana María",)]


@pytest.mark.parametrize(
    ("choices", "code"),
    [
        ({"game": "chess"}, "unknown_game"),
        ({"level": 3}, "unknown_level"),
        ({"goal": 3}, "unknown_goal"),
        ({"number": "x"}, "bad_number"),
        ({"minutes": 0}, "bad_time_limit"),
        ({"minutes": 181}, "bad_time_limit"),
        ({"help": ["answers"]}, "bad_field"),
    ],
)
def test_bad_choices_make_no_room(api, choices, code):
    assert refusal(api.post("/rooms", {"game": "spider", **choices})) == (422, code)
    assert api.get("/rooms").json() == []


def test_limits_on_rooms_and_rounds(api, monkeypatch):
    monkeypatch.setattr(rounds, "MAX_ROOMS", 1)
    monkeypatch.setattr(rounds, "MAX_ROUNDS", 2)
    room = Room(api)
    assert refusal(api.post("/rooms", {"game": "spider"})) == (409, "too_many_rooms")
    room.ask("post", "/rounds")
    assert refusal(api.post(f"{room.path}/rounds")) == (409, "too_many_rounds")
    assert room.board()["state"] == "playing"


def test_renaming_and_removing():
    room = Room()
    rude, game = room.join("Rude")
    room.join("Ana")
    player = f"/players/{room.standing('Rude')['id']}"
    taken = room.owner.send("patch", room.path + player, {"nickname": "ana"})
    assert refusal(taken) == (409, "nickname_taken")
    room.ask("patch", player, {"nickname": "Bruno"})
    assert summary(room) == [("Bruno",), ("Ana",)]

    room.ask("delete", player)
    assert [row["nickname"] for row in room.results()] == ["Ana"]
    assert list(Member.objects.values_list("nickname", flat=True)) == ["Ana"]
    assert rude.reload(game)["status"] == "skipped"
    assert refusal(rude.get(room.path)) == (404, "not_in_room")
    assert refusal(room.knock(rude, "Again")) == (403, "removed")
    assert refusal(rude.get(f"/games/{game['id']}/proof")) == (403, "round_running")
    room.ask("post", "/rounds")
    assert rude.get(f"/games/{game['id']}/proof").status_code == 200
    room.join("Polite", rude)


@pytest.mark.usefixtures("both_databases")
def test_another_round_keeps_the_players_and_the_choices():
    room = Room(number=7, minutes=5, help=["undo"])
    ana, first = room.join("Ana")
    ana.play(first, "deal")
    room.ask("patch", body={"locked": True})
    board = room.ask("post", "/rounds", {"level": 2})
    assert (board["round"], board["forbidden"]) == (2, ["hints", "coach", "analysis"])
    assert [board["choices"][name] for name in ("level", "minutes", "number")] == [2, 5, None]
    assert ana.reload(first)["status"] == "lost"
    assert summary(room, "status") == [("Ana", "absent")]
    second = room.join("", ana)[1]
    assert (second["level"], second["status"]) == (2, "playing")
    assert room.board("?round=1")["players"][0]["status"] == "lost"
    assert refusal(ana.get(f"{room.path}?round=3")) == (404, "unknown_round")
    assert room.ask("post", "/rounds", {"game": "roma"})["choices"]["game"] == "roma"


@pytest.mark.parametrize("joins_first", [True, False])
def test_an_owner_who_has_looked_plays_as_assisted(joins_first):
    room = Room()
    ana, game = room.join("Ana")
    game = ana.play(game, "deal")
    if joins_first:
        own = room.join("Owner", room.owner)[1]
        room.ask("post", f"/players/{room.standing('Owner')['id']}/table")
        assert not room.owner.reload(own)["assisted"]
    seen = room.ask("post", f"/players/{room.standing('Ana')['id']}/table")
    assert (seen["nickname"], seen["game"]["table"]) == ("Ana", game["table"])
    assert room.join("Owner", room.owner)[1]["assisted"]
    assert not ana.reload(game)["assisted"]
    room.ask("post", "/rounds")
    assert not room.join("", room.owner)[1]["assisted"]


def test_the_owner_replays_a_game_once_the_round_has_ended():
    room = Room()
    ana, game = room.join("Ana")
    ana.play(game, "deal", "resign")
    line = f"/players/{room.standing('Ana')['id']}/line"
    assert refusal(room.owner.get(room.path + line)) == (403, "round_running")
    room.ask("post", "/rounds")
    assert [step["move"] for step in room.ask("get", f"{line}?round=1")] == [None, "deal"]
    assert refusal(room.owner.get(room.path + line)) == (404, "no_game")


def test_the_board_takes_three_queries_for_any_number_of_players(django_assert_num_queries):
    room = Room(game="roma")
    for number in range(5):
        room.join(f"Pupil {number}")
    with django_assert_num_queries(3):
        room.board()


def test_a_move_in_a_room_takes_no_more_queries_than_any(api, django_assert_max_num_queries):
    ordinary, game = api.start(), Room().join("Ana", api)[1]
    with django_assert_max_num_queries(99) as usual:
        api.play(ordinary, "deal")
    with django_assert_max_num_queries(len(usual)):
        api.play(game, "deal")


def test_a_room_is_dealt_a_won_deal_of_its_owners_deck(api, monkeypatch):
    monkeypatch.setattr(executor, "run", lambda game, function, *arguments: function(*arguments))

    def deck_of(name, numbers):
        cards = {"numbers": numbers, "operations": ["+"] * 6, "equals": 6}
        return api.post("/roma/decks", {"name": name, **cards}).json()["id"]

    deck = deck_of("=Small <b>", ["1", "2", "3", "{1,2,3,4,5,6}"] * 5)
    room = Room(api, "roma", deck=deck, goal=3)
    game = room.join("Ana")[1]
    assert (game["level"], game["goal"]) == (0, 3)
    assert game["table"]["piles"]["number"]["count"] == 20
    assert room.ask("post", "/rounds")["title"] == "Roma · =Small <b> · 3 equalities"
    assert room.ask("post", "/rounds", {"level": 1})["choices"]["deck"] is None
    asked = {"game": "roma", "deck": deck, "goal": 3}
    assert refusal(Room().owner.post("/rooms", asked)) == (404, "unknown_deck")
    assert refusal(api.post("/rooms", asked | {"number": 1})) == (422, "two_deals")
    asked["deck"] = deck_of("Too few", ["1", "2", "3"])
    assert refusal(api.post("/rooms", asked)) == (422, "no_winnable_deal")


def test_a_very_hard_deck_never_gives_a_deal_twice(api, monkeypatch):
    def hardly_wins(game, function, deck, goal, seeds, seconds):
        return seeds[:2] if function is trials.all_won else None

    monkeypatch.setattr(executor, "run", hardly_wins)
    cards = {"numbers": "1-20", "operations": ["+"] * 6, "equals": 6}
    deck = api.post("/roma/decks", {"name": "Hard", **cards}).json()["id"]
    path = f"/roma/decks/{deck}"
    api.post(f"{path}/trial", {"goal": 5})
    room = Room(api, "roma", deck=deck, goal=3)
    for goal in (5, 3, 5, 3, 3):
        room.ask("post", "/rounds", {"goal": goal})
    api.post(f"{path}/trial", {"goal": 3})
    Room(api, "roma", deck=deck, goal=3)
    api.post(f"{path}/games", {"goal": 3})
    deals = [each.deal for each in (*Round.objects.all(), StoredGame.objects.get())]
    assert len({games()["roma"].unpack(deal).numbers for deal in deals}) == 8
    assert api.get(path).json()["won"] == {"3": 2, "5": 2}

    # Of two requests that read the deck at once, one is dealt to.
    api.post(f"{path}/trial", {"goal": 3})
    first, second = StoredDeck.objects.get(), StoredDeck.objects.get()
    decks.won_deal(first, 3)
    with pytest.raises(BusyError):
        decks.won_deal(second, 3)

    # Any of a backup's deals may have been given out since it was made.
    retire_secrets("default", keep_ranked=False)
    assert StoredDeck.objects.get().trials == {"3": ["", ""], "5": ["", ""]}
