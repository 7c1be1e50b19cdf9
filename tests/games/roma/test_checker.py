import json

import pytest

from solitarium import roma
from tests.support.roma import sample
from tests.support.samples import DATA

EXPECTED = json.loads((DATA / "roma" / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_sample_tables(name):
    report = roma.check(sample(name.removesuffix(".txt")))
    rules = sorted({fault.rule for fault in report.faults})
    assert {"valid": report.valid, "equalities": report.equalities, "rules": rules} == EXPECTED[
        name
    ]


@pytest.mark.parametrize(
    ("name", "rule", "code", "cells"),
    [
        ("pinwheel", 1, "side_by_side", [(3, 3), (3, 4), (4, 3), (4, 4)]),
        ("stray-card", 4, "stray_card", [(10, 10)]),
        ("island", 4, "island", [(10, column) for column in range(8, 13)]),
        ("sign-on-the-end", 4, "unfinished_line", [(0, column) for column in range(10)]),
        ("backwards", 4, "false_line", [(4, column) for column in range(8, 13)]),
        ("nine", 6, "too_few", []),
    ],
)
def test_a_fault_has_its_rule_and_cells(name, rule, code, cells):
    assert roma.check(sample(name)).faults[0][:3] == (rule, code, tuple(cells))


def test_a_card_at_a_crossing_is_judged_in_both_lines():
    lines = roma.check(sample("true-across-false-down")).lines
    crossing = [(str(line), line.state) for line in lines if (2, 4) in line.cells]
    assert crossing == [("10 − 2 = 8", "true"), ("4 + 10 = 13", "false")]


def test_lines_may_cross_at_a_sign():
    report = roma.check(". . . 1 .\n. . . + .\n. . . 1 .\n2 + 2 = 4\n. . . 2 .")
    assert (report.equalities, [fault.rule for fault in report.faults]) == (2, [6])


def test_lines_that_touch_at_a_corner_are_not_side_by_side():
    report = roma.check("1 + 1 = 2 . . . . .\n. . . . . 1 + 2 = 3")
    assert [fault.code for fault in report.faults] == ["island", "too_few"]


def test_a_report_as_data_has_words_in_the_language_asked():
    report = roma.check("2 + 2 = 5")
    assert report.to_dict()["faults"][0]["detail"] == (
        "Rule 4: The line from 0,0 to 0,4 is false: one side is 4 and the other 5."
    )
    assert report.to_dict("es")["faults"][1]["detail"].startswith("Regla 6: ")


@pytest.mark.parametrize(
    ("table", "is_true_backwards"),
    [
        ("2 = 3 - 5", True),
        ("2\n=\n3\n/\n6", True),
        ("0 = 5 / 0", True),
        ("2 = 3 - 6", False),
        ("2 + 3 = 5", False),
        ("2 = 2", False),
    ],
)
def test_a_line_that_is_true_only_backwards_cites_rule_7(table, is_true_backwards):
    report = roma.check(table).to_dict()
    assert report["lines"][0].get("true_backwards", False) is is_true_backwards
    assert ("rule 7" in report["faults"][0]["detail"]) is is_true_backwards
    assert {fault["rule"] for fault in report["faults"]} <= {4, 6}
