"""Bytes into text, however an editor, a spreadsheet or a shell saved them."""

import codecs
import itertools
from collections.abc import Iterable, Iterator
from contextlib import suppress

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE = 256
_CONTROLS = {chr(code) for code in range(32) if not chr(code).isspace()}

# The "surrogateescape" handler turns each byte that is not UTF-8 into one of these code points.
_WINDOWS_1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with ``\\n`` for line ends.

    It never fails. What no encoding explains becomes U+FFFD, which no parser of ours accepts.
    """
    return "".join(decode_stream([data]))


def decode_stream(blocks: Iterable[bytes]) -> Iterator[str]:
    """As :func:`decode`, a block at a time. Each is given as soon as it has arrived."""
    blocks, start = iter(blocks), b""
    for block in blocks:
        start += block
        if len(start) >= len(codecs.BOM_UTF32) or (start.endswith(b"\n") and len(start) > 1):
            break
    encoding = _encoding(start[:_SAMPLE])
    narrow = encoding == "utf-8"
    after_return = False
    for text in codecs.iterdecode(
        itertools.chain([start], blocks), encoding, "surrogateescape" if narrow else "replace"
    ):
        rest = text.removeprefix("\n") if after_return else text
        after_return = text.endswith("\r")
        yield tidy(_with_windows_1252(rest))


def is_binary(start: str) -> bool:
    """Whether a file that starts so is a workbook, a picture or the like, and not text."""
    return len(set(start[:_SAMPLE]) & _CONTROLS) > 2


def split_lines(blocks: Iterable[str], limit: int) -> Iterator[str]:
    """Each line of a stream. One over the limit is given as soon as that is known, cut short."""
    unfinished, cut = "", False
    for block in blocks:
        *lines, unfinished = (unfinished + block).split("\n")
        yield from lines[cut:]
        cut &= not lines
        if not cut and len(unfinished) > limit:
            yield unfinished
            cut = True
        if cut:
            unfinished = ""
    if unfinished:
        yield unfinished


def tidy(text: str) -> str:
    """Text with ``\\n`` for line ends, and no byte-order marks: joined files have several."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")


def _with_windows_1252(text: str) -> str:
    """Only a mix of both encodings needs to be put right a character at a time, which is slow."""
    with suppress(UnicodeEncodeError):
        text.encode()
        return text
    with suppress(UnicodeEncodeError):
        return text.encode("ascii", "surrogateescape").decode("cp1252", "replace")
    return text.translate(_WINDOWS_1252)


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # Our files are mostly ASCII, and in UTF-16 one byte of each such character is zero.
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if 4 * abs(even - odd) > len(start) // 2:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"
