import json
import pickle
import subprocess
import sys
from contextlib import closing

import pytest

from solitarium import spider
from solitarium.core.confidence import paired_interval
from solitarium.solvers.spider import coach, search
from solitarium.survey.player_process import MOST_MOVES, PlayerProcess
from solitarium.survey.playing import Result, Settings, warm_up
from solitarium.survey.referee import referee
from solitarium.survey.report import compare
from tests.support.commands import answers, run
from tests.support.samples import spider_position
from tests.survey.test_survey import ROW, rows, survey

PLAYERS = "tests.survey.players"
ENDING = spider.read_position(
    spider_position("QS 9S 8S", "JS 9S", "KS KS QS JS TS TS 8S", *[f"{n}S {n}S" for n in "765432A"])
)


def played(name, table, seconds=60):
    with closing(PlayerProcess(f"{PLAYERS}:{name}")) as player:
        return referee(table, player, seconds)


@pytest.mark.parametrize(
    ("name", "length", "cause", "detail"),
    [
        ("peeks", 0, "error", "LookupError: 0"),
        ("cheats", 1, "illegal_move", "“1-1”: Cards must move to another column."),
        ("answers_a_number", 0, "error", "7 is no move. solitarium.envs.move_of"),
        ("reads_input", 0, "error", "players.py, line"),
        ("exits", 0, "crash", "status 9"),
        ("sleeps", 0, "timeout", "0.2 s"),
        ("hangs_in_c", 0, "timeout", "0.2 s"),
    ],
)
def test_a_player_that_goes_wrong_loses_with_the_cause(name, length, cause, detail):
    game = played(name, spider.deal(1, 1), 0.2 if cause == "timeout" else 60)
    assert (game.length, game.cause) == (length, cause)
    assert detail in game.detail


def test_a_game_ends_by_a_win_by_resigning_or_at_the_limit_of_moves():
    assert played("coach", ENDING).cause is None
    assert played("dealer", ENDING).cause == "resigned"
    table = spider.read_position(spider_position("9S 8S", "9S", "?? ?? / KS", stock="?? " * 20))
    game = played("shuffles_for_ever", table)
    assert (game.length, game.cause) == (MOST_MOVES, "too_many_moves")


def test_the_solver_and_the_coach_are_compiled_before_a_player_is_timed(monkeypatch):
    ready = set()
    monkeypatch.setattr(search, "warm_up", lambda: ready.add("solver"))
    monkeypatch.setattr(coach, "warm_up", lambda suits: ready.add("coach"))
    warm_up(Settings(1, f"{PLAYERS}:coach", 10))
    assert ready == {"solver", "coach"}


def test_a_player_that_hangs_ends_by_itself_without_its_referee():
    command = [sys.executable, "-m", PlayerProcess.__module__, f"{PLAYERS}:hangs_in_c"]
    request = pickle.dumps((ENDING.view, -4.9))  # with its 5 s of grace, that leaves 0.1 s
    assert b"hangs_in_c" in subprocess.run(command, input=request, capture_output=True).stderr


def test_a_survey_goes_on_after_a_crash_and_compares_with_the_coach(tmp_path):
    out, flags = tmp_path / "mine.jsonl", ("--player", f"{PLAYERS}:crashes_at_deal_2")
    [summary] = answers(run(*survey(out, "2-3", *flags, "--workers", "1", "--json")))
    found = sorted(rows(out), key=lambda row: row["number"])
    assert [(row["length"], row["cause"] == "crash") for row in found] == [(0, True), (5, False)]
    wins = [spider.bot(spider.deal(1, number)).won for number in (2, 3)]
    assert [row["coach_won"] for row in found] == wins
    assert (summary["won"], summary["coach_won"], summary["causes"]["crash"]) == (0, sum(wins), 1)
    assert "Lost by crash: 1, first at deal 2." in run(*survey(out, "2-3", *flags)).stdout
    assert len(rows(out)) == 2


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("clever", "There is no player"),
        ("no_such_module:choose", "No module named 'no_such_module'"),
        (f"{PLAYERS}:chose", "has no attribute 'chose'"),
        (f"{PLAYERS}:NOT_A_FUNCTION", "is not a function"),
    ],
)
def test_an_unknown_player_is_named_with_what_to_do(tmp_path, name, cause):
    result = run(*survey(tmp_path / "out", "1-2", "--player", name))
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert all(part in result.stderr for part in (name, cause, "MODULE:FUNCTION"))


def test_a_file_from_before_own_players_still_opens(tmp_path):
    (out := tmp_path / "old.jsonl").write_text(json.dumps({"number": 1, **ROW}) + "\n")
    [summary] = answers(run(*survey(out, "1", "--json")))
    assert (summary["won"], "coach_won" in summary) == (1, False)


def test_the_difference_counts_only_deals_on_which_the_two_differ():
    pairs = [("won", True)] * 50 + [("won", False)] * 5 + [("lost", True)] * 15
    pairs += [("lost", False)] * 30
    versus = compare([Result(n, own, 0, 0, coach) for n, (own, coach) in enumerate(pairs)])
    assert (versus.coach_won, versus.difference) == (65, -10)
    assert versus.difference_interval == pytest.approx((-18.61, -0.99), abs=0.01)
    assert paired_interval(0, 3, 3)[0] == -1
