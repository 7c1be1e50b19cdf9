"""Positions laid out or spelled in other ways than the one that is printed."""

import json
import re
from itertools import zip_longest
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitarium import UnreadableError, spider
from solitarium.games.spider.game import Spider
from solitarium.games.spider.typed import read_positions
from tests.support.commands import answers, run

TYPED = Path(__file__).parents[2] / "data" / "typed"
NUMBERS = [str(number) for number in range(1, 11)]


def typed(name):
    return (TYPED / name).read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "clean"),
    [
        ("upright.txt", "upright.clean.txt"),
        ("upright.csv", "upright.clean.txt"),
        ("deal-in-rows.txt", "deal-21.clean.txt"),
        ("zero-for-ten.txt", "deal-21.clean.txt"),
        ("solvitaire.json", "deal-21.clean.txt"),
        ("ranks-only.txt", "ranks-only.clean.txt"),
    ],
)
def test_the_library_the_site_and_the_command_read_it_alike(name, clean):
    table = spider.read_text(typed(clean))
    assert spider.read_text(typed(name)) == table
    assert Spider().read(table.suits, typed(name), "es") == table
    [answer] = answers(run("spider", "replay", TYPED / name, "--json"))
    assert answer["position"] == spider.write_position(table)


LAYOUTS = {
    "flush right": lambda row: "".join(f"{cell:>4}" for cell in row),
    "flush left": lambda row: "".join(f"{cell:5}" for cell in row),
    "dashes": lambda row: " ".join(cell or "-" for cell in row),
    "commas": ",".join,
    "quoted": lambda row: ";".join(f'"{cell}"' for cell in row),
    "tabs": "\t".join,
    "Markdown": lambda row: f"| {' | '.join(row)} |" + "\n|---|---|" * (list(row) == NUMBERS),
}


def upright(columns, layout, *heading):
    return "\n".join(map(LAYOUTS[layout], [*heading, *zip_longest(*columns, fillvalue="")]))


def faces(text):
    return [[card.face for card in each.face_up] for each in spider.read_text(text).columns]


@pytest.mark.parametrize("layout", LAYOUTS)
@given(st.lists(st.integers(0, 9), min_size=39, max_size=39), st.booleans())
def test_an_upright_table_is_read_or_refused_but_never_misread(layout, places, bare):
    columns = [[] for _ in range(10)]
    for place, rank in zip(places, ["A", *NUMBERS[1:], "J", "Q", "K"] * 3, strict=True):
        columns[place].append(f"{rank}♠")
    written = [[card.rstrip("♠" * bare) for card in column] for column in columns]
    assert faces(upright(written, layout, NUMBERS)) == columns
    try:
        assert faces(upright(written, layout)) == columns
    except UnreadableError:
        heights = list(map(len, columns))
        assert 0 in heights or heights == sorted(heights, reverse=True)


def test_where_both_readings_fit_they_are_named():
    cards = iter([f"{rank}S" for rank in "A23456789TJQK"] * 2)
    lines = [" ".join(next(cards) for _ in range(n)) for n in (10, 5, 4, 1, 1, 1, 1, 1, 1, 1)]
    with pytest.raises(UnreadableError, match="Line 1: Each line could be a column, or a row"):
        spider.read_text("\n".join(lines))
    assert len(faces("\n".join([" ".join(f"{n:2}" for n in NUMBERS), *lines]))[1]) == 3


def test_ten_short_lines_are_still_ten_columns():
    assert faces("K Q J\n10 9\n8\n7\n6\n5\n4\n3\n2\nA")[:2] == [["K♠", "Q♠", "J♠"], ["10♠", "9♠"]]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("JS,,,,,JH", "JS,,,,,JX", "Line 3: “JX” is not a card"),
        ("8S,,,", ",8S,,", "Line 1: The cards do not line up"),
    ],
)
def test_a_mistake_in_an_upright_table_is_named(old, new, message):
    with pytest.raises(UnreadableError, match=message):
        spider.read_text(typed("upright.csv").replace(old, new))


def test_a_heading_starts_the_next_position():
    text = f"{','.join(NUMBERS)}\n{typed('upright.csv')}Moves: 2-3\n"
    assert [record.read()["moves"] for record in read_positions([text * 2], None)] == [["2-3"]] * 2


def test_ranks_are_enough_at_one_suit_only():
    table = spider.deal(1, 7)
    assert spider.read_text(str(table).replace("♠", "")) == table
    assert spider.read_text(re.sub(r'S"', '"', json.dumps(spider.write_position(table)))) == table
    with pytest.raises(UnreadableError, match="“K” is not a card"):
        spider.read_text(typed("ranks-only.txt").replace("Suits: 1", "Suits: 2"))


def test_solvitaires_other_ranks_and_its_face_down_cards():
    text = typed("solvitaire.json")
    assert spider.read_text(text.replace('"K', '"13').replace('"a', '"1')) == spider.read_text(text)
    with pytest.raises(UnreadableError, match="Column 1 has a face-down card on a face-up one"):
        spider.read_text(text.replace('"4c"', '"4C"', 1))
