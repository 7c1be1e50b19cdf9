import itertools
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitarium import UnreadableError
from solitarium.core.records import MAX_BAD_RUN, MAX_NESTING, MAX_RECORD_LENGTH, read_records

A, B = {"a": [1, {"x": "}\n{"}]}, {"b": "]"}
LINE_A, LINE_B = json.dumps(A), json.dumps(B)


def read(text, size=1 << 16):
    """Each record's line, with its data or its error's code."""
    blocks = (text[at : at + size] for at in range(0, len(text), size))
    return [(r.line, getattr(r.content, "code", r.content)) for r in read_records(blocks)]


in_blocks = pytest.mark.parametrize("size", [1, 2, 3, 7, 1 << 16])


@in_blocks
@pytest.mark.parametrize(
    "text",
    [
        f"{LINE_A}\n{LINE_B}",
        f"\n\n{LINE_A}  \n \t\n# a comment\n{LINE_B},\n",
        LINE_A + LINE_B,
        f"```json\n{LINE_A}\n{LINE_B}\n```",
        *(json.dumps([A, B], indent=indent) for indent in (None, 0, 2, "\t")),
        *(f"{json.dumps(A, indent=n)}\n{json.dumps(B, indent=n)}" for n in (0, 2)),
        f"[{LINE_A}]\n[{LINE_B}]\n",
    ],
)
def test_every_layout_gives_the_same_records(text, size):
    assert [data for _, data in read(text, size)] == [A, B]


@in_blocks
@pytest.mark.parametrize(
    "bad",
    [
        *("not json", "42", "null", '"text"', "[1, 2]", "[]", "}", "{", '{"a": [', '{"a": "b'),
        *('{"a":', "{'a': 1}", '{"a": 1,}', '{"a": 1}}', '{"a": 1} x', '{"a": 1, "a": 2}'),
    ],
)
def test_a_bad_line_costs_only_itself(bad, size):
    assert read(f"{LINE_A}\n{bad}\n{bad}\n{LINE_B}\n{bad}", size) == [
        (1, A),
        (2, "bad_json"),
        (3, "bad_json"),
        (4, B),
        (5, "bad_json"),
    ]


@in_blocks
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("bad", [{"c": "oops"}, 42])
def test_a_bad_item_of_an_array_costs_only_itself(bad, indent, size):
    text = json.dumps([A, bad, B], indent=indent).replace('"oops"', "oops")
    assert [data for _, data in read(text, size)] == [A, "bad_json", B]


def test_a_fault_in_an_indented_record_is_told_with_its_own_line():
    first, second = read_records(['{\n  "a": 1,\n  "b": oops\n}\n{\n  "b": "]"\n}\n'])
    assert str(first.content) == "Line 3: This is not valid JSON, at “oops”."
    assert (second.line, second.read()) == (5, B)


def test_an_array_that_was_cut_short_is_not_taken_for_whole():
    with pytest.raises(UnreadableError, match="cut short"):
        read(f"[{LINE_A},\n")


def test_keys_in_any_case_and_numbers_as_spreadsheets_write_them():
    [(_, data)] = read('{"SUITS": 2.0, "Level": 9, "level": 1, "x": 0.5}')
    assert json.dumps(data) == '{"suits": 2, "level": 1, "x": 0.5}'


def test_a_number_too_long_to_print_is_no_crash():
    assert read(f'{{"a": {"9" * 5000}}}') == [(1, "bad_json")]


def nested(depth):
    return f'{{"a": {"[" * (depth - 1)}{"]" * (depth - 1)}}}\n'


@pytest.mark.parametrize("depth", [MAX_NESTING + 1, 100_000])
def test_nesting_has_a_limit(depth):
    found = read(nested(depth) + nested(MAX_NESTING))
    assert found[0] == (1, "nested_too_deep")
    assert list(found[1][1]) == ["a"]


@pytest.mark.parametrize("times", [1, 3])
def test_length_has_a_limit(times):
    long = json.dumps({"a": "x" * MAX_RECORD_LENGTH * times})
    assert read(f"{long}\n{LINE_B}") == [(1, "record_too_long"), (2, B)]


@pytest.mark.parametrize("block", ["\0" * 65536, "rubbish\n" * 1000])
def test_endless_rubbish_is_given_up(block):
    found = []
    with pytest.raises(UnreadableError, match="not a file of records"):
        found.extend(read_records(itertools.repeat(block)))
    assert 1 <= len(found) <= MAX_BAD_RUN


def test_a_record_is_given_before_the_next_is_waited_for():
    def piped():
        yield f"{LINE_A}\n"
        raise AssertionError("read too far")

    assert next(read_records(piped())).read() == A


def test_an_endless_array_streams():
    endless = itertools.chain("[", itertools.repeat(f"{LINE_B}, " * 1000))
    assert next(itertools.islice(read_records(endless), 20_000, None)).read() == B


values = st.recursive(
    st.none() | st.integers(-999, 999) | st.text('{}[]",:\\\n#é a'),
    lambda inner: st.lists(inner) | st.dictionaries(st.text("abc"), inner),
    max_leaves=5,
)


@given(
    st.lists(st.dictionaries(st.text("abc"), values), min_size=1, max_size=4),
    st.sampled_from([None, 0, 4]),
    st.integers(1, 99),
)
def test_valid_json_is_never_misread(records, indent, size):
    assert [data for _, data in read(json.dumps(records, indent=indent), size)] == records
