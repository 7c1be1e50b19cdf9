"""Play with no terminal attached, and the saved game."""

import json

import pytest

from solitarium import spider
from solitarium.games.roma.moves import read_move
from solitarium.terminal.roma import plain as roma_plain
from solitarium.terminal.spider import plain as spider_plain
from tests.support.commands import run
from tests.support.samples import DATA, records, spider_deal

MOVES = spider_deal(1, 1)["moves"]
FIRST = ("--suits", 1, "--number", 1)


@pytest.fixture
def play(tmp_path):
    def play(game, lines, *flags):
        result = run(game, "play", "--data", tmp_path, *flags, given="\n".join(lines))
        assert result.exit_code == 0
        return result

    return play


def last_table(result):
    return result.stdout.rpartition("\n\n")[2]


def test_a_whole_game_of_spider_over_two_runs(play):
    play("spider", MOVES[:40], *FIRST)
    assert play("spider", MOVES[40:]).stdout.endswith("Won. Score: 10400.\n")
    assert "Deals left: 5" in play("spider", []).stdout


def test_a_whole_game_of_roma(play):
    [game] = records("roma/game.jsonl")
    play("roma", game["moves"][:20], "--from", DATA / "roma" / "game.jsonl")
    result = play("roma", game["moves"][20:], "--language", "it")
    assert result.stdout.endswith("Partita vinta. Punti: 11.\n")


def test_a_given_deal_cannot_be_played_at_a_level_that_does_not_exist(tmp_path):
    given = ("--from", DATA / "roma" / "game.jsonl")
    result = run("roma", "play", "--data", tmp_path, "--level", 99, *given)
    assert result.exit_code == 2
    assert "There is no level “99”" in result.stderr


def test_no_face_down_card_is_printed(play):
    words = play("spider", [], "--suits", 4, "--number", 1).stdout.split()
    face_up = [column.face_up[0].face for column in spider.deal(4, 1).columns]
    assert [word for word in words if word[-1] in "♠♥♦♣"] == face_up


def test_a_refused_line_is_named_and_changes_nothing(play):
    result = play("spider", ["what", "", "1-1", "x" * 200_000, "DEAL  # a note"], *FIRST)
    assert [line[:7] for line in result.stderr.splitlines()] == ["Line 1:", "Line 3:", "Line 4:"]
    assert last_table(result) == last_table(play("spider", ["deal"], *FIRST))


def test_undo_works_across_runs_and_in_each_language(play):
    start = last_table(play("spider", ["quit", "deal"], *FIRST))
    assert last_table(play("spider", ["repartir", "distribuisci"])) != start
    assert last_table(play("spider", ["deshacer", "indietro"])) == start


@pytest.mark.parametrize(
    ("flags", "deals"), [(("--suits", 1), 4), (("--suits", 2), 5), (("--new",), 5), (FIRST, 5)]
)
def test_it_resumes_unless_another_game_is_asked_for(play, flags, deals):
    play("spider", ["deal"], *FIRST)
    assert f"Deals left: {deals}" in play("spider", [], *flags).stdout


@pytest.mark.parametrize("game", ["spider", "roma"])
def test_a_hint_can_be_typed_back(play, game):
    hint = play(game, ["hint"], "--number", 1).stdout.rpartition("Hint: ")[2]
    assert play(game, hint.splitlines()[0].split("; ")).stderr == ""


@pytest.mark.parametrize("language", ["es", "it"])
def test_hints_use_the_readers_words_which_are_read_back(play, language):
    [game] = records("roma/game.jsonl")
    for move in map(read_move, [*game["moves"], "swap 0,0 -1,2", "value 0,2 1/2"]):
        typed = roma_plain.typed(move).words(language)
        assert (read_move(typed), typed != str(move)) == (move, True)
    dealt = play("spider", [spider_plain.typed(spider.DEAL).words(language)], *FIRST)
    assert "Deals left: 4" in last_table(dealt)


def test_a_game_saved_by_the_first_release_still_opens(play, tmp_path):
    (tmp_path / "terminal").mkdir()
    (tmp_path / "terminal" / "spider.json").write_text(
        '{"version": 1, "level": 1, "number": null, "actions": ["2-3x1"], '
        '"deal": "1 SSSSSSS  /KSQSJSTS9S8S7S6S5S4S3S2S /AS / / / / / / / /"}'
    )
    assert play("spider", ["3-1"]).stdout.endswith("Won. Score: 10400.\n")


@pytest.mark.parametrize(
    "damage", [{"version": 2}, {"deal": "1"}, {"actions": ["1-1"]}, {"actions": [1]}, None]
)
def test_a_saved_game_that_cannot_be_read_is_kept(play, tmp_path, damage):
    play("spider", ["deal"], *FIRST)
    path = tmp_path / "terminal" / "spider.json"
    damaged = json.dumps(json.loads(path.read_text()) | damage) if damage else "{"
    path.write_text(damaged)
    result = play("spider", [])
    [kept] = path.parent.glob("*.unread")
    assert kept.read_text() == damaged
    assert kept.name in result.stderr


def test_play_goes_on_where_nothing_can_be_saved(play, tmp_path):
    (tmp_path / "terminal").touch()
    result = play("spider", ["deal", "deal"])
    assert result.stderr.count("cannot be saved") == 1
    assert "Deals left: 3" in result.stdout
