import pytest

from solitarium import UnreadableError
from solitarium.core.text import decode, decode_stream, split_lines

TEXT = "Título\n3 × ½ – 1\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_way_of_saving_gives_the_same_text(encoding, line_end):
    data = TEXT.replace("\n", line_end).encode(encoding)
    assert decode(data) == TEXT
    assert "".join(decode_stream(data[at : at + 1] for at in range(len(data)))) == TEXT


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["2+3=5", "# Café", "1 ÷ 2 = ½", "3 × 2 = 6\n", "2 + 3 = 5 ×"])
def test_a_short_file_reads_too(encoding, text):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ENCODINGS[:-1])
@pytest.mark.parametrize("line", ["K♠ Q♥ 10♦ A♣ 5♠\n", "2\xa0+\xa03\xa0=\xa05\n", "Q & A: ½\n"])
def test_a_table_full_of_symbols_reads(encoding, line):
    assert decode((line * 10).encode(encoding)) == line * 10


def test_joined_files_lose_every_mark():
    assert decode(b"e\n" + "é\n".encode("utf-8-sig") * 2) == "e\né\né\n"


@pytest.mark.parametrize("first", ["utf-8", "utf-8-sig"])
def test_mixed_encodings_are_refused(first):
    with pytest.raises(UnreadableError, match="mixes UTF-8 with another"):
        list(decode_stream(["é\n".encode(first), "é\n".encode("cp1252")]))


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line", ["1 + 1 = 2\n", "1, "])
@pytest.mark.parametrize("shift", [-1, 0])
def test_the_first_accent_may_come_late_and_between_two_blocks(encoding, line, shift):
    size = 1 << 16
    text = (line * 10**6)[: 32 * size + shift] + TEXT
    data = text.encode(encoding)
    assert "".join(decode_stream(data[at : at + size] for at in range(0, len(data), size))) == text


def test_what_no_encoding_explains_is_marked_and_not_dropped():
    assert decode(b"1\x812") == "1\ufffd2"
    assert decode("12".encode("utf-16")[:-1]) == "1\ufffd"


@pytest.mark.parametrize(
    ("line", "encoding"),
    [("q", "utf-8"), ("\x1b[A", "utf-8"), *(("número 0,0", each) for each in ENCODINGS)],
)
def test_a_line_is_given_before_the_next_is_waited_for(line, encoding):
    def typed():
        yield f"{line}\n".encode(encoding)
        raise AssertionError("read too far")

    assert next(split_lines(decode_stream(typed()), 10)) == line


def test_a_long_line_is_given_once_and_cut_short():
    blocks = ["a\nbb", "bbb", "bbb", "bbb\nc", "\nd"]
    assert list(split_lines(blocks, 4)) == ["a", "bbbbb", "c", "d"]
