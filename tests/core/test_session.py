import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitarium import IllegalMoveError, UnreadableError
from solitarium.core.session import History, Status
from solitarium.games import load_games
from tests.support.samples import spider_deal, spider_edge

SPIDER = load_games()["spider"]
WINNING = spider_deal(1, 1)["moves"]


def history(*actions):
    return History(SPIDER, SPIDER.deal(1, 1), actions)


def test_moves_alone_are_not_assistance():
    session = history(*WINNING).session
    assert (session.status, session.assisted) == (Status.WON, False)
    assert session.turn == session.step.moves == len(WINNING)


@pytest.mark.parametrize("action", ["undo", "restart"])
def test_going_back_marks_the_game_assisted_and_leaves_it_started(action):
    session = history(WINNING[0], action).session
    assert session.position == SPIDER.deal(1, 1)
    assert (session.turn, session.assisted, session.started) == (2, True, True)


def test_undo_brings_back_a_set_and_its_points_and_turns_the_uncovered_card_down():
    start = SPIDER.read(2, spider_edge("one deal completes two sets"))
    game = History(SPIDER, start, ["deal"])
    assert (game.session.position.score, game.session.position.view.columns[0].hidden) == (7800, 0)
    undone = game.act("undo").position
    assert (undone.score, undone.view.columns[0].hidden) == (5200, 1)
    assert undone == start


@pytest.mark.parametrize("action", ["undo", "redo", "restart", "resign", "deal"])
@pytest.mark.parametrize("ending", [WINNING, ["resign"]])
def test_nothing_follows_the_end(ending, action):
    with pytest.raises(IllegalMoveError, match="over"):
        history(*ending, action)


def test_giving_up_before_any_move_is_a_skip():
    assert history("resign").session.status == "skipped"
    assert history("deal", "undo", "resign").session.status == "lost"


def test_a_new_move_forgets_what_was_undone():
    with pytest.raises(IllegalMoveError, match="no move to redo"):
        history("2-3", "undo", "deal", "redo")


def test_several_steps_in_one_turn():
    game = history(*WINNING[:9], "undo 7", "redo 2")
    assert game.session.position == history(*WINNING[:4]).session.position
    assert (game.session.turn, len(game.session.undone)) == (11, 5)
    assert [move for move, _ in game.line()] == WINNING[:4]
    with pytest.raises(IllegalMoveError, match="fewer than 5 moves to undo"):
        game.act("undo 5")


def test_the_log_is_in_full_notation_and_holds_no_refused_action():
    game = history(" 2-3 ", "UNDO")
    for action, error in [("1-1", IllegalMoveError), ("x" * 1001, UnreadableError)]:
        with pytest.raises(error):
            game.act(action)
    assert game.actions == ["2-3x1", "undo"]
    assert game.session.turn == 2


@given(st.sampled_from([1, 2, 4]), st.integers(0, 10**6), st.randoms())
def test_undo_and_redo_behave_as_a_cursor_in_a_list(suits, number, random):
    game = History(SPIDER, SPIDER.deal(suits, number))
    line, at = [game.session.position], 0
    for _ in range(60):
        choices = ["move"] * 4 * bool(line[at].legal_moves) + ["undo"] * 2 * bool(at)
        action = random.choice([*choices, *["redo"] * 2 * (at + 1 < len(line)), "restart"])
        if action == "move":
            action = str(random.choice(line[at].legal_moves))
            line[at + 1 :] = [line[at].play(action)]
            at += 1
        elif action == "restart":
            line, at = line[:1], 0
        else:
            at += 1 if action == "redo" else -1
        assert game.act(action).position == line[at]
        assert game.session.step.depth == at
