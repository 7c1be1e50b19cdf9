import json

from solitarium import roma
from solitarium.core.session import History
from solitarium.games import load_games
from tests.support.roma import GAME, refusal, sample_game

ROMA = load_games()["roma"]


def test_only_moving_and_swapping_are_counted():
    session = History(ROMA, ROMA.read(1, GAME), GAME["moves"]).session
    assert (session.status, session.step.moves, ROMA.score(session.position)) == ("won", 3, 11)


def test_a_move_is_logged_in_full():
    assert ROMA.play(sample_game(1), "Number 0, 2").move == "number 0,2 as 4"
    assert ROMA.play(sample_game(0), "number 0,2 as 16").move == "number 0,2"


def test_undo_gives_back_the_move_or_the_card():
    history = History(ROMA, ROMA.read(1, GAME), GAME["moves"][:14])
    assert history.act("undo").position.moves_left == 40
    session = history.act("undo")
    assert (session.position, session.assisted) == (sample_game(12), True)


def test_a_resigned_game_is_lost_and_keeps_its_points():
    session = History(ROMA, ROMA.read(1, GAME), [*GAME["moves"][:19], "resign"]).session
    assert (session.status, ROMA.score(session.position)) == ("lost", 2)


def test_every_position_of_a_game_is_stored_whole():
    table = ROMA.read(1, GAME)
    for move in GAME["moves"]:
        table = table.play(move)
        assert ROMA.unpack(ROMA.pack(table)) == table


def test_the_stored_form_stays_readable():
    table = ROMA.unpack("7 3 2 0|1/2 {1,2}|^|-1:0:{4,5,6}:1 0:0:=:")
    assert roma.write_deal(table) == {
        "level": 7,
        "numbers": ["1/2", "{1,2}"],
        "operations": ["^"],
        "equals": 3,
    }
    assert (str(table).split(), table.moves_used) == (["5m", "="], 2)


def test_a_deal_may_be_pasted_as_text():
    assert ROMA.read(1, "\ufeff" + json.dumps(GAME, indent=2)) == roma.read_deal(GAME)
    assert refusal(ROMA.read, 1, "").code == "bad_deal"
    assert refusal(ROMA.read, 2, GAME).code == "wrong_level"
