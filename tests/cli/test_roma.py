import json
import re

import pytest

from solitarium import roma
from solitarium.games.roma.text import MAX_TABLE_LENGTH
from tests.support.commands import answers, run
from tests.support.samples import DATA, records

[GAME] = records("roma/game.jsonl")
EXPECTED = json.loads((DATA / "roma" / "expected.json").read_text("utf-8"))


def test_deal(tmp_path):
    flags = ("roma", "deal", "--level", 4, "--number", 7, "--data", tmp_path)
    assert answers(run(*flags, "--json")) == [roma.write_deal(roma.deal(4, 7)) | {"goal": 10}]
    assert answers(run(*flags, "--goal", 3, "--json")) == [roma.write_deal(roma.deal(4, 7, 3))]
    assert "Equals signs: 15" in run(*flags).stdout


def test_puzzle():
    flags = ("roma", "puzzle", "--level", 3, "--equalities", 4, "--gaps", 5, "--number", 7)
    made = roma.puzzle(3, 4, 5, 7)
    assert answers(run(*flags, "--json")) == [made.to_dict()]
    assert f"{made}\n\nCards: " in run(*flags).stdout
    assert "twice as many gaps" in run("roma", "puzzle", "--gaps", 11).stderr


def test_a_short_game_is_resumed_with_its_goal_until_another_is_asked_for(tmp_path):
    def counter(*flags):
        played = run("roma", "play", "--data", tmp_path, *flags)
        return re.findall(r"Equalities: 0/(\d+)", played.stdout)[-1]

    assert [counter("--goal", 3), counter(), counter("--new"), counter("--goal", 10)] == [
        *("3", "3", "3", "10")
    ]


def test_a_deck_in_the_data_folder_is_a_level_and_a_broken_one_is_named(tmp_path):
    (tmp_path / "decks").mkdir()
    deck = 'level = 5\nname = "Mine"\nnumbers = [7]\noperations = ["+"]\nequals = 1'
    (tmp_path / "decks" / "mine.toml").write_text(deck, "utf-16")
    (tmp_path / "decks" / "broken.toml").write_text("level =", "utf-8")
    result = run(
        "roma", "deal", "--level", 5, "--number", 1, "--json", SOLITARIUM_DATA=str(tmp_path)
    )
    assert answers(result) == [
        {"level": 5, "numbers": ["7"], "operations": ["+"], "equals": 1, "goal": 10}
    ]
    assert "broken.toml" in result.stderr


@pytest.mark.parametrize("name", sorted(EXPECTED))
def test_check(name):
    result = run("roma", "check", (DATA / "roma" / name).with_suffix(".txt"), "--json")
    [answer] = answers(result)
    assert answer["valid"] == EXPECTED[name]["valid"]
    assert answer["equalities"] == EXPECTED[name]["equalities"]
    assert result.exit_code == (0 if answer["valid"] else 1)


def test_check_in_words_from_a_windows_spreadsheet():
    result = run("roma", "check", "-", "--language", "es", given="4;×;½;=;3\r\n".encode("cp1252"))
    assert "✗ 4 × 1/2 = 3  (2 ≠ 3)" in result.stdout
    assert "Regla 6" in result.stdout


@pytest.mark.parametrize("text", ["1 + what = 2", "1 " * MAX_TABLE_LENGTH, ""], ids=len)
def test_an_unreadable_table(text):
    result = run("roma", "check", "-", "--json", given=text)
    assert result.exit_code == 2
    assert answers(result)[0]["error"] in result.stderr


def test_replay():
    early = GAME | {"moves": [*GAME["moves"][:5], "finish"]}
    result = run("roma", "replay", "-", "--json", given=[GAME, early])
    won, refused = answers(result)
    assert won == GAME["expect"]
    assert (refused["move"], refused["code"], result.exit_code) == (5, "not_finished", 1)
    assert "Won. Score: 11." in run("roma", "replay", "-", given=[GAME]).stdout


@pytest.mark.parametrize("command", ["solve", "bot"])
def test_the_line_that_is_printed_wins_its_score(command):
    [answer] = answers(run("roma", command, "-", "--json", given=[GAME]))
    [end] = answers(run("roma", "replay", "-", "--json", given=[GAME | answer]))
    assert (answer["won"], end["status"], end["score"]) == (True, "won", answer["score"])
    words = run("roma", command, "-", given=[GAME]).stdout
    assert roma.check(words.rpartition("\n\n")[2]).valid


def test_an_empty_pipe_is_named():
    result = run("roma", "replay", "-", given="")
    assert (result.exit_code, result.stderr) == (2, "Nothing came on standard input.\n")
