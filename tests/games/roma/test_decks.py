from collections import Counter

import pytest

from solitarium import roma
from solitarium.games.roma.game import create
from tests.support.roma import refusal

DECK = """level = 5
name = { en = "Grandma's box", es = "La caja de la abuela" }
numbers = [1, 2, "½", "{4,5,6}"]
operations = { "+" = 2, "×" = 1 }
equals = 12
"""

TO_TEN = "1 2 3 4 5 6 7 8 9 10 "
TEENS = "11 12 13 14 15 16 17 18 19 20 "
MULTIVALOR = "{1,2,3} {4,5,6} {7,8,9} {10,11,12} " * 2


def install(folder, content, name="box.toml"):
    path = folder / "decks" / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize(
    ("level", "numbers", "operations"),
    [
        (1, TO_TEN * 3 + TEENS, (12, 12, 0, 0, 0)),
        (2, TO_TEN * 3 + TEENS, (9, 9, 6, 0, 0)),
        (3, TO_TEN * 2 + TEENS + "21 24 25 27 28 30 32 36 40 48", (8, 8, 4, 4, 0)),
        (
            4,
            TO_TEN * 2 + "12 14 15 16 18 20 24 25 27 32 36 64 1/2 1/2 1/2 1/4 1/4 3/4 3/2 3/2",
            (6, 6, 5, 5, 2),
        ),
    ],
)
def test_our_decks(level, numbers, operations):
    deal = roma.write_deal(roma.deal(level, 1))
    assert Counter(deal["numbers"]) == Counter((MULTIVALOR + numbers).split())
    assert tuple(map(deal["operations"].count, "+-*/^")) == operations
    assert deal["equals"] == 15


def test_a_hosts_deck_is_a_level(tmp_path):
    install(tmp_path, DECK, "BOX.TOML")
    game = create(tmp_path)
    assert (list(game.levels), list(game.problems)) == ([1, 2, 3, 4, 5], [])
    assert game.levels[5].words("es") == "La caja de la abuela"
    assert game.levels[5].words("it") == "Grandma's box"
    assert sorted(game.write(game.deal(5, 1))["operations"]) == ["*", "+", "+"]


def test_a_name_is_only_text(tmp_path):
    deck = DECK.replace(DECK.splitlines()[1], 'name = "{0} <b>"')
    assert roma.read_deck(install(tmp_path, deck)).name.words("es") == "{0} <b>"


@pytest.mark.parametrize(
    "content",
    [
        DECK.encode("utf-8-sig"),
        DECK.encode("utf-16"),
        DECK.encode("cp1252"),
        DECK.replace("\n", "  \r\n\r\n"),
        DECK.replace("level", "LEVEL").replace("numbers =", "Numbers\xa0="),
        DECK.replace("[1, 2,", "[2, 1,"),
    ],
    ids=["mark", "utf-16", "windows", "line ends", "capitals", "order"],
)
def test_a_deck_reads_the_same_however_it_was_saved(tmp_path, content):
    clean = roma.read_deck(install(tmp_path, DECK, "clean.toml"))
    assert roma.read_deck(install(tmp_path, content)) == clean


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"½"', "½", "Line 3 is not valid TOML"),
        ('"½"', '"half"', "Card 3 of “numbers”: “half” is not a card"),
        ('"+" = 2', '"+" = 99999999999', "“+” must be a whole number"),
        ("equals = 12", "", "“equals” is missing"),
        ("equals", "equalz", "“equalz” is not expected"),
        ("level = 5", "level = 4", "Level 4 has a deck already"),
        ("level = 5", "level = 0", "“level” must be"),
        ("level = 5", "level = " + "9" * 5000, "not valid TOML"),
        ('"Grandma\'s box"', "3", "The name must be text"),
        ("[1,", "[" * 5000, "nested too deeply"),
        ("level", "a." * 20_000 + "level", "nested too deeply"),
        ("level", " " * 64_000 + "level", "at most 64000 bytes"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_deck_is_reported_and_the_other_levels_stay(tmp_path, old, new, words):
    path = install(tmp_path, DECK.replace(old, new))
    install(tmp_path, DECK.replace("level = 5", "level = 6"), "other.toml")
    game = create(tmp_path)
    (problem,) = game.problems
    assert str(problem).startswith(str(path))
    assert words in str(problem)
    assert list(game.levels) == [1, 2, 3, 4, 6]


def test_a_deck_that_cannot_be_opened(tmp_path):
    assert "cannot be opened" in str(refusal(roma.read_deck, tmp_path / "none.toml"))


def test_a_stored_game_survives_the_loss_of_its_deck(tmp_path):
    path = install(tmp_path, DECK)
    before = create(tmp_path)
    table = before.deal(5, 1).play("number 0,0")
    path.unlink()
    after = create(tmp_path)
    assert after.play(after.unpack(before.pack(table)), "number 0,2").position == table.play(
        "number 0,2"
    )


@pytest.mark.parametrize(
    "name", ["Box 👩\u200d🔧", "🏴\U000e0067\U000e0062\U000e007f", "New \U0001fae9", "N°\u202f2"]
)
def test_a_name_may_hold_any_emoji_or_space(tmp_path, name):
    deck = roma.read_deck(install(tmp_path, DECK.replace("Grandma's box", name)))
    assert deck.name.words("en") == name


@pytest.mark.parametrize("name", ["a\\nb", "a\\u001b[2J", "a\u202eb", "\u200d"])
def test_a_name_holds_no_controls(tmp_path, name):
    path = install(tmp_path, DECK.replace("Grandma's box", name))
    assert "The name must be text" in str(refusal(roma.read_deck, path))
