import pytest

from solitarium.core.text import decode, decode_stream, split_lines

TEXT = "Título\n3 × ½ – 1\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_way_of_saving_gives_the_same_text(encoding, line_end):
    data = TEXT.replace("\n", line_end).encode(encoding)
    assert decode(data) == TEXT
    assert "".join(decode_stream(data[at : at + 1] for at in range(len(data)))) == TEXT


def test_joined_files_lose_every_mark_and_may_differ_in_encoding():
    assert decode("é\n".encode("utf-8-sig") * 2 + "é\n".encode("cp1252")) == "é\n" * 3


def test_what_no_encoding_explains_is_marked_and_not_dropped():
    assert decode(b"1\x812") == "1\ufffd2"
    assert decode("12".encode("utf-16")[:-1]) == "1\ufffd"


def test_a_line_is_given_before_the_next_is_waited_for():
    def typed():
        yield b"q\n"
        raise AssertionError("read too far")

    assert next(split_lines(decode_stream(typed()), 10)) == "q"


def test_a_long_line_is_given_once_and_cut_short():
    blocks = ["a\nbb", "bbb", "bbb", "bbb\nc", "\nd"]
    assert list(split_lines(blocks, 4)) == ["a", "bbbbb", "c", "d"]
