import json

import pytest

from solitarium import spider
from solitarium.cli.replaying import MAX_MOVES
from tests.support.commands import answers, run
from tests.support.samples import records, spider_deal, spider_edge, spider_position

NEARLY_WON = spider_edge("the last set wins")


def test_deal_prints_the_position():
    for deal in records("spider-deals.jsonl"):
        result = run(
            "spider", "deal", "--suits", deal["suits"], "--number", deal["number"], "--json"
        )
        assert answers(result) == [spider.write_position(spider.read_position(deal))]


def test_a_random_deal_tells_its_number():
    [deal] = answers(run("spider", "deal", "--json"))
    assert spider.read_position(deal) == spider.deal(2, deal["number"])


@pytest.mark.parametrize("flags", [("--suits", 3), ("--number", -1), ("--number", "9" * 21)])
def test_there_is_no_such_deal(flags):
    result = run("spider", "deal", "--json", *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert str(flags[1]) in result.stderr


@pytest.mark.parametrize("edge", records("spider-edges.jsonl"), ids=lambda edge: edge["about"])
def test_replay_of_awkward_positions(edge):
    result = run("spider", "replay", "-", "--json", given=[edge])
    [answer] = answers(result)
    if "illegal_move" in edge["expect"]:
        assert (result.exit_code, answer["move"]) == (1, edge["expect"]["illegal_move"])
        assert answer["error"] in result.stderr
    else:
        assert result.exit_code == 0
        assert edge["expect"].items() <= (answer | answer["position"]).items()


def test_a_position_that_is_already_won_says_so():
    [answer] = answers(run("spider", "replay", "-", "--json", given=[spider_position()]))
    assert (answer["status"], answer["score"], answer["legal"]) == ("won", 10_400, [])


@pytest.mark.parametrize("language", ["en", "es", "it"])
def test_readable_output_reads_back(language):
    text = run("spider", "deal", "--suits", 4, "--number", 1, "--language", language).stdout
    text = run("spider", "replay", "-", "--language", language, given=f"{text}Moves: deal").stdout
    assert spider.read_text(text) == spider.deal(4, 1).play("deal")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    game = spider_deal(1, 1) | {"note": "señal"}
    text = json.dumps([game], indent=2, ensure_ascii=False).upper().replace("\n", " \r\n\r\n")
    (tmp_path / "game.json").write_bytes(text.encode(encoding))
    result = run("spider", "replay", tmp_path / "game.json", "--json")
    assert result.stdout == run("spider", "replay", "-", "--json", given=[game]).stdout
    assert answers(result)[0]["score"] == 10_400


@pytest.mark.parametrize("command", ["replay", "solve", "bot"])
def test_bad_records_get_their_lines_and_the_rest_are_done(command):
    good, impossible = json.dumps(NEARLY_WON), json.dumps(NEARLY_WON | {"stock": ["KS"]})
    result = run("spider", command, "-", "--json", given=f"oops\n{good}\n\n{impossible}\n{good}")
    assert [answer.get("line") for answer in answers(result)] == [1, None, 4, None]
    assert ["error" in answer for answer in answers(result)] == [True, False, True, False]
    assert "Line 1: " in result.stderr
    assert "Line 4: The stock holds" in result.stderr
    assert result.exit_code == 2


@pytest.mark.parametrize(
    ("moves", "index"),
    [(["2-1", "what"], 1), ([None], 0), ("deal", None), (["deal"] * (MAX_MOVES + 1), None)],
    ids=["a word", "null", "no list", "too many"],
)
def test_unreadable_moves(moves, index):
    result = run("spider", "replay", "-", "--json", given=[NEARLY_WON | {"moves": moves}])
    assert (result.exit_code, answers(result)[0]["move"]) == (2, index)


def test_only_the_flag_says_what_an_ambiguous_letter_means():
    text = str(spider.read_position(NEARLY_WON)).replace("♠", "C").replace("Suits: 1", "")
    assert "ambigu" in run("spider", "replay", "-", given=text, LANGUAGE="es").stderr
    assert "K♥" in run("spider", "replay", "-", "--language", "es", given=text).stdout
    assert "K♣" in run("--language", "en", "spider", "replay", "-", given=text).stdout


@pytest.mark.parametrize(
    ("command", "key", "value"), [("solve", "outcome", "winnable"), ("bot", "won", True)]
)
def test_the_line_that_is_printed_wins(command, key, value):
    deal = spider_deal(1, 1)
    [answer] = answers(run("spider", command, "-", "--json", given=[deal]))
    assert answer[key] == value
    assert answer["seconds"] >= 0
    [end] = answers(run("spider", "replay", "-", "--json", given=[deal | answer]))
    assert end["status"] == "won"


def test_solve_in_words():
    assert run("spider", "solve", "-", given=[NEARLY_WON]).stdout.startswith("Winnable in")


@pytest.mark.parametrize("seconds", ["nan", "inf", "-1", "soon"])
def test_a_budget_must_be_a_time(seconds):
    result = run("spider", "solve", "-", "--seconds", seconds, given=[NEARLY_WON])
    assert (result.exit_code, result.stdout) == (2, "")
