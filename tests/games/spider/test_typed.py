import itertools
import json
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitarium import UnreadableError, spider
from solitarium.core.records import MAX_RECORD_LENGTH
from solitarium.games.spider.game import Spider
from solitarium.games.spider.typed import MAX_LINES, read_positions
from tests.support.samples import records

TABLE = spider.deal(4, 7).play("deal")
TEXT = str(TABLE)
SMALL = "1: {KC, QC}\n2: {JC, TC, 9C}\n3: 8C 7C 6C | 5C 4C 3C 2C\n4: AC\n5:\n6:\n7:\n8:\n9:\n10:\n"


def spelled(letters, ten="10"):
    return re.sub("10(?=[♠♥♦♣])", ten, TEXT).translate(str.maketrans("♠♥♦♣", letters))


def spaced(mark):
    return "\n".join(mark.join(line.replace(":", "").split()) for line in TEXT.splitlines())


@given(st.sampled_from([1, 2, 4]), st.integers(0, 10**6), st.lists(st.integers(0, 99), max_size=40))
def test_what_is_printed_reads_back(suits, number, choices):
    table = spider.deal(suits, number)
    for choice in choices:
        if moves := table.legal_moves:
            table = table.play(moves[choice % len(moves)])
    for language in ("en", "es", "it"):
        assert spider.read_text(spider.write_text(table, language)) == table


@pytest.mark.parametrize("edge", records("spider-edges.jsonl"), ids=lambda edge: edge["about"])
def test_awkward_positions_read_back(edge):
    table = spider.read_position(edge)
    assert spider.read_text(str(table)) == table


WAYS = {
    "10H": spelled("SHDC"),
    "TH": spelled("SHDC", "T"),
    "th": spelled("SHDC", "T").lower(),
    "Spanish": spelled("PCDT"),
    "Spanish D": spelled("PCDT", "D"),
    "Italian": spelled("PCQF", "T"),
    "hollow": spelled("♤♡♢♧"),
    "emoji": re.sub("([♠♥♦♣])", "\\1\ufe0f", TEXT),
    "a space before the suit": re.sub("([♠♥♦♣])", r" \1", TEXT),
    "no-break spaces": TEXT.replace(" ", "\xa0"),
    "upper case": TEXT.upper(),
    "commas": spaced(","),
    "semicolons": spaced(";"),
    "tabs": spaced("\t"),
    "quoted cells": "\n".join(f'"{line}"' for line in spaced('","').splitlines()),
    "named columns": re.sub(r"(?m)^ ?(\d+):", r"Columna \1.", TEXT),
    "no numbers": re.sub(r"(?m)^ ?\d+:", "", TEXT),
    "no level": TEXT.partition("\n")[2],
    "level last": TEXT.partition("\n")[2] + "\nLevel = 4",
    "untidy": "\ufeffMy game, 7 May\r\n\r\n" + TEXT.replace("\n", "  # a note \r\n\r\n"),
    "fenced": f"```\n{TEXT}\n```",
    "JSON": json.dumps(spider.write_position(TABLE)),
    "JSON in an array": json.dumps([spider.write_position(TABLE)], indent=2).upper(),
    "JSON with numbers as text": json.dumps(spider.write_position(TABLE) | {"suits": "4"}),
}


@pytest.mark.parametrize("language", [None, "en", "es", "it"])
@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_writing_gives_the_same_table(way, language):
    assert spider.read_text(WAYS[way], language) == TABLE


@pytest.mark.parametrize(("language", "suit"), [("en", "C"), ("es", "H"), ("it", "H")])
def test_the_language_decides_what_c_means(language, suit):
    column = spider.read_text(SMALL, language).columns[1]
    assert [str(card) for card in column.face_up] == [f"J{suit}", f"T{suit}", f"9{suit}"]


def test_with_no_language_c_is_ambiguous():
    with pytest.raises(UnreadableError, match="Line 1: “KC” is ambiguous"):
        spider.read_text(SMALL)


def test_a_spanish_ten_shows_the_language():
    assert spider.read_text(SMALL.replace("TC", "DC")) == spider.read_text(SMALL, "es")


def test_the_site_gives_its_level_to_a_position_that_states_none():
    assert Spider().read(4, SMALL, "it").suits == 4
    with pytest.raises(UnreadableError, match="level 4"):
        Spider().read(2, TEXT, "it")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SMALL.replace("9C", "9X"), "Line 2: “9X” is not a card"),
        (SMALL.replace("AC", "A10"), "Line 4: “A10” is not a card"),
        (SMALL.replace("KC", "KP").replace("AC", "AH"), "Line 1: “KP” is not a card"),
        (SMALL.replace("7:\n", ""), "Column 7 is missing"),
        (SMALL.replace("7:", "6:"), "Line 7: “6” is given twice"),
        (SMALL + "11: KC", "Line 11: There is no column 11"),
        (SMALL.replace("5C", "5C |"), r"Line 3: A column has one \|"),
        (SMALL.replace("AC", "AC |"), "Column 4 can have from 0 to 0 face-down"),
        (SMALL.replace("AC", ""), "count of AC is 0"),
        ("AC\n" + SMALL.replace("AC", ""), "Line 1: Start a column with its number"),
        ("Suits: 4\nAC\n" + SMALL, "Line 2: Start a column with its number"),
        ("Suits: 3\n" + SMALL, "no level “3”"),
        (SMALL + "Stock:" + " KC" * 500, "Line 11: The pack has only 104"),
        (TEXT + " oops", "“oops” is not a card"),
        (SMALL + SMALL, "Line 11: Give one position"),
        (" \n# nothing", "no position"),
        ("hello", "“hello” is not a card"),
        ('{"suits": 1, ', "cut short"),
        ("x\n" * (MAX_LINES + 1), "at most 10000 lines"),
        ("x" * (MAX_RECORD_LENGTH + 1), "at most 1000000 characters"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_mistake_is_named_with_its_line(text, message):
    with pytest.raises(UnreadableError, match=message):
        spider.read_text(text, "en")


def test_a_file_holds_many_positions_with_their_moves():
    bad = TEXT.replace("♣", "?", 1)
    text = f"First\n{TEXT}\nMoves: 3 - 7 X 2, deal;\n1-2\nSecond\n{bad}\n\n{TEXT}"
    first, second, third = read_positions([text], None)
    assert first.read()["moves"] == ["3 - 7 X 2", "deal", "1-2"]
    assert second.content.code == "unknown_card"
    assert spider.read_position(third.read()) == TABLE


def test_a_position_that_lacks_its_first_line_is_not_run_into_the_one_before():
    found = read_positions([f"{TEXT}\n{WAYS['no level']}\n{TEXT}"], None)
    assert [spider.read_position(record.read()) for record in found] == [TABLE] * 3


def test_a_notebook_draws_the_cards_that_are_face_up_and_no_others():
    picture = ElementTree.fromstring(TABLE._repr_svg_())
    corners = [text.text for text in picture.findall(".//{*}text")][::2]
    assert corners == [card.face for column in TABLE.columns for card in column.face_up]


@pytest.mark.parametrize("filler", ["\n", "# a comment\n", ",,,\n"])
def test_endless_lines_with_no_cards_are_refused(filler):
    with pytest.raises(UnreadableError, match="at most 1000000 characters"):
        list(read_positions(itertools.chain([TEXT], itertools.repeat(filler * 1000)), None))
