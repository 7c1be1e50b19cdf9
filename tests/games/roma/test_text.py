from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solitarium import UnreadableError, roma
from solitarium.games.roma.text import MAX_TABLE_LENGTH
from tests.support.roma import refusal, sample

CLEAN = sample("eleven")
ROWS = [line.split() for line in CLEAN.splitlines()]


def sheet(delimiter, empty="", form="{}"):
    return "\n".join(
        delimiter.join(empty if name == "." else form.format(name) for name in row) for row in ROWS
    )


def markdown(rows):
    first, *rest = (f"| {' | '.join(row)} |".replace(".", " ") for row in rows)
    return "\n".join([first, "|---|:-:|", *rest])


FORMS = {
    "single spaces": sheet(" ", "."),
    "tabs": sheet("\t"),
    "tabs and dots": sheet("\t", "."),
    "commas": sheet(","),
    "commas and spaces": sheet(", "),
    "commas, and a tab at each end": sheet(",").replace("\n", "\t\n"),
    "semicolons": sheet(";"),
    "quoted": sheet(",", form='"{}"'),
    "kept from being formulas": sheet(";", form="'{}"),
    "no dots, flush right": CLEAN.replace(".", " "),
    "no dots, flush left": sheet("", "    ", "{:4}"),
    "no dots at the ends": "\n".join(line.rstrip(". ") for line in CLEAN.splitlines()),
    "blank lines": "\n\n" + CLEAN.replace("\n", "  \r\n\r\n"),
    "byte-order mark": "\ufeff" + CLEAN,
    "capitals": CLEAN.upper(),
    "other dashes": CLEAN.replace("-", "–"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "title": "Roma, level 1 - deal 7; won\n\n" + CLEAN,
    "title with a date first": "2026-12-25 partida\n" + CLEAN,
    "comment": "# 2 + 2 = 4\n" + CLEAN,
    "title in a sheet": "sep=;\nMy table;;;\n;;;\n" + sheet(";"),
    "Markdown": markdown(ROWS),
    "Markdown with an empty heading": markdown([["."] * len(ROWS[0]), *ROWS]),
    "Markdown with a heading": "# Mine\n\n" + markdown([list("12345"), *ROWS]),
    "fenced": f"```text\n{CLEAN}```",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_reads_the_same_however_it_was_saved(form):
    assert roma.read_table(FORMS[form]) == roma.read_table(CLEAN)


@pytest.mark.parametrize(
    ("names", "face"),
    [
        ("× x X * ·", "*"),
        ("÷ : /", "/"),
        ("− – -", "-"),
        ("½ 0.5 0,5 1/2 2/4 .5 5.0E-01", Fraction(1, 2)),
        ("1½ 1,5 3/2", Fraction(3, 2)),
        ("18 18.0 018 １８ 36/2", 18),
    ],
)
@pytest.mark.parametrize("delimiter", [" ", "\t", ";"])
def test_each_way_to_write_a_card(names, face, delimiter):
    layout = roma.read_table(names.replace(" ", delimiter))
    assert [card.value for card in layout.values()] == [face] * len(names.split())


def test_a_decimal_comma_between_commas_needs_quotes():
    assert roma.check('"0,5",+,"0,5",=,1').equalities == 1
    assert refusal(roma.read_table, "0,5,+,0,5,=,1").code == "ambiguous_comma"


@pytest.mark.parametrize("delimiter", ",;\t")
def test_an_empty_row_of_a_spreadsheet_is_a_row(delimiter):
    assert list(roma.read_table("1,,\n,,\n,,2".replace(",", delimiter))) == [(0, 0), (2, 2)]


def test_cards_without_dots_are_placed_by_how_they_line_up():
    layout = roma.read_table("16 - 5 = 11\n     +\n     2")
    assert list(layout)[-2:] == [(1, 2), (2, 2)]


@pytest.mark.parametrize(
    ("name", "equalities", "rules"),
    [
        ("single-spaces.txt", 3, {6}),
        ("blank-line.txt", 2, {4, 6}),
        ("no-spaces.txt", 1, {6}),
        ("markdown.md", 2, {6}),
    ],
)
def test_a_typed_table_gets_its_verdict(name, equalities, rules):
    report = roma.check((Path(__file__).parents[2] / "data" / "typed" / name).read_text("utf-8"))
    assert (report.equalities, {fault.rule for fault in report.faults}) == (equalities, rules)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("  100 + 2\n  +\n  5 + 1", "100 + 2/+/5 + 1"),
        ("1 + 2\n. . +\n    4", "1 + 2/. . +/. . 4"),
        ("1\n+\n\n\n2", "1/+/././2"),
        ("1 + 2\n\n+\n\n3", "1 + 2/+/3"),
        ("1,+,2\n\n3,+,4", "1 + 2/./3 + 4"),
        ("12+3 = 15", "12 + 3 = 15"),
        ("6/2=3", "6 ÷ 2 = 3"),
        ("3÷1/2=6m", "3 ÷ ½ = 6m"),
        ("0,5×2**2=2", "½ × 2 ^ 2 = 2"),
        ("12+3=15\n+...-\n4", "12 + 3 = 15/+ . . . -/4"),
        ("2+3=5\n  + -\n  4 1", "2 + 3 = 5/. . + . -/. . 4 . 1"),
        ("| 5 |   | 2 |\n| - |   | - |", "5 . 2/- . -"),
        ("+---+----+\n| 2 | \\* |\n+---+----+", "2 ×"),
    ],
)
def test_each_card_goes_where_it_was_meant(text, meant):
    assert roma.read_table(text) == roma.read_table(meant.replace(" ", ";").replace("/", "\n"))


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("10 + 2 = 12\n+\n5 + 1 = 6\n=       +", "ambiguous_columns", "do not line up"),
        ("2+3=5\n4 + 4 = 8", "ambiguous_columns", "line 2"),
        ("12+3=15\n   +", "ambiguous_columns", "line 1"),
        ("2+3=5\n+.+\n4.4", "ambiguous_columns", "line 3"),
        ("", "no_table", "no table"),
        ("Only a title", "no_table", "no table"),
        ("1 + 1 = 2\n\n3 ? 4", "unreadable_card", "Line 3, cell 2: “?”"),
        ("one + 1 = 2\n3", "unreadable_card", "Line 1, cell 1: “one”"),
        ("16 - five + 4\n3", "unreadable_card", "Line 1, cell 3"),
        ("five,,,4\n3,,,", "unreadable_card", "Line 1, cell 1"),
        ("#REF!,+,1,=,2\n3,,,,", "unreadable_card", "Line 1, cell 1"),
        ("2-Jan;+;1;=;3/2", "unreadable_card", "2-Jan"),
        ("3 -5 = 2", "unreadable_card", "“-5”"),
        ("2² = 4", "unreadable_card", "2²"),
        ("1/0 + 1", "unreadable_card", "1/0"),
        ("1.000 + 1", "ambiguous_number", "1.000"),
        ("{4,5,6} + 1", "unchosen_value", "5m"),
        ("100 + 1 = 101\n1 2    3", "ambiguous_columns", "line 2"),
        ("1" * 21, "number_too_long", "20 digits"),
        ("1" * 5000, "number_too_long", "20 digits"),
        ("1 " * 62, "table_too_large", "61 columns"),
        ("1\n" * 62, "table_too_large", "Line 62"),
        ("." * (MAX_TABLE_LENGTH + 1), "table_too_large", "characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_table_is_refused_with_the_cause(text, code, words):
    error = refusal(roma.read_table, text)
    assert (type(error), error.code) == (UnreadableError, code)
    assert words in str(error)


cards = st.sampled_from(["7", "12m", "1/2", "1024", "+", "-", "*", "/", "^", "=", "."])


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(cards, min_size=4, max_size=4), min_size=1, max_size=5))
def test_a_printed_table_reads_back(rows):
    layout = roma.read_table("\n".join(";".join(row) for row in rows))
    assert roma.read_table(str(layout)) == layout


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("0125m+=/.,;\t\n \"'{}½E-a#\0", max_size=30))
def test_any_text_is_read_or_refused(text):
    try:
        layout = roma.read_table(text)
    except UnreadableError as error:
        assert error.words("it") != error.words("en")  # noqa: PT017
    else:
        assert roma.read_table(str(layout)) == layout
