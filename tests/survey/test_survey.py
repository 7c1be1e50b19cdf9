import json
import subprocess
import time
from contextlib import suppress

import psutil
import pytest

from solitarium import spider
from solitarium.survey.playing import Result
from solitarium.survey.report import summarize
from tests.support.commands import SOLITARIUM, answers, run
from tests.support.site import wait_until_gone

ROW = {"outcome": "winnable", "length": 100, "seconds": 0.5, "won": True}
ROW |= {"suits": 1, "player": "solver", "limit": 10}


def rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def survey(out, numbers, *flags):
    return ["spider", "survey", "--suits", "1", "--numbers", numbers, "--out", str(out), *flags]


def under_way(out, *flags):
    """A survey in its own process, once it has its first results."""
    spider.solve(spider.deal(1, 1))  # or each worker would compile
    command = [*SOLITARIUM, *survey(out, "2001-4000", "--json", *flags)]
    process = subprocess.Popen(command, stdout=subprocess.PIPE)
    while not (out.exists() and out.stat().st_size):
        assert process.poll() is None
        time.sleep(0.005)
    return process


def test_a_killed_survey_goes_on_where_it_stopped(tmp_path):
    out = tmp_path / "one.jsonl"
    with under_way(out, "--workers", "1") as process:
        family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
    wait_until_gone(family)
    kept = out.read_bytes().rpartition(b"\n")[0] + b"\n"
    assert kept.count(b"\n") < 2000
    out.write_bytes(kept + b'{"number": 29')

    [summary] = answers(run(*survey(out, "2001-4000", "--workers", "1", "--json")))
    assert out.read_bytes().startswith(kept)
    assert sorted(row["number"] for row in rows(out)) == list(range(2001, 4001))
    assert (summary["deals"], summary["won"], summary["unsolved"]) == (2000, 2000, [])
    assert (tmp_path / "one.jsonl.png").read_bytes().startswith(b"\x89PNG")


def test_a_survey_outlives_a_worker(tmp_path, cluster):
    out, doomed = tmp_path / "one.jsonl", cluster.add_worker()
    with under_way(out, "--scheduler", cluster.address) as process:
        doomed.kill()
        doomed.wait()
        cluster.add_worker()
        assert len(out.read_bytes().splitlines()) < 2000
        assert json.loads(process.stdout.read())["won"] == 2000
    assert sorted(row["number"] for row in rows(out)) == list(range(2001, 4001))


def test_a_worker_without_solitarium_is_named(tmp_path, cluster):
    cluster.add_worker(cluster.bare)
    result = run(*survey(tmp_path / "out", "1-2", "--scheduler", cluster.address))
    assert result.exit_code == 2
    assert "A worker cannot import “solitarium”" in result.stderr


def test_the_bot_can_be_surveyed(tmp_path):
    out = tmp_path / "bot.jsonl"
    result = run(*survey(out, "7", "--player", "bot", "--workers", "1"))
    game = spider.bot(spider.deal(1, 7))
    assert [(row["won"], row["length"]) for row in rows(out)] == [(game.won, len(game.moves))]
    assert f"Won {game.won:d} of 1 deal" in result.stdout


def test_the_summary_has_wilsons_interval():
    outcomes = ["winnable"] * 8 + ["unknown", "impossible"]
    summary = summarize([Result(n, outcome, 100 + n, n) for n, outcome in enumerate(outcomes, 1)])
    assert summary.interval == pytest.approx((49.02, 94.33), abs=0.01)
    assert (summary.win_rate, summary.median_length, summary.median_seconds) == (80, 104.5, 5.5)
    assert (summary.unsolved, summary.impossible) == ([9, 10], [10])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("My notes\n", "Line 1"),
        (json.dumps({"number": 1, **ROW}) + '\n{"number": "two"}\n', "Line 2"),
        (json.dumps({"number": 1, **ROW, "suits": 4}) + "\n", "--suits 4"),
    ],
)
def test_a_file_of_something_else_is_refused_and_kept(tmp_path, content, cause):
    out = tmp_path / "mine.jsonl"
    out.write_text(content)
    result = run(*survey(out, "1-2"))
    assert (result.exit_code, out.read_text()) == (2, content)
    assert cause in result.stderr


@pytest.mark.parametrize("numbers", ["9-1", "one", "1-2000000", ""])
def test_a_bad_range_is_refused(tmp_path, numbers):
    result = run(*survey(tmp_path / "out", numbers))
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "not a range" in result.stderr
