"""Bytes into text, however an editor, a spreadsheet or a shell saved them."""

import codecs
import itertools
import re
from collections.abc import Iterable, Iterator

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_ASCII = re.compile(rb"[\x01-\x7f]*")
_SAMPLE = 1 << 16
# In UTF-16, chardet takes each suit's symbol for two ASCII signs, and no-break spaces for noise.
_STAND_INS = bytes.maketrans(b"\x26\xa0", b"\x7f\xa1")


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with ``\\n`` for line ends."""
    return "".join(decode_stream([data]))


def decode_stream(blocks: Iterable[bytes]) -> Iterator[str]:
    """As :func:`decode`, a block at a time. Each line is given as soon as it has arrived."""
    after_return = False
    for text in _decoded(iter(blocks)):
        yield tidy(text.removeprefix("\n") if after_return else text)
        after_return = text.endswith("\r")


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


def _decoded(blocks: Iterator[bytes]) -> Iterator[str]:
    # The first accent may come after megabytes, and until then there is nothing to detect.
    while (sample := _whole_lines(blocks)) and _ASCII.fullmatch(sample):
        yield sample.decode("ascii")
    if not sample:
        return
    import chardet  # it takes 0.1 s to load

    # A byte past max_bytes tells chardet that the sample may stop inside a wide character.
    shown = sample.translate(_STAND_INS) + b"\n" * sample[-1:].isascii()
    encoding = chardet.detect(
        shown, max_bytes=len(sample), include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    if not encoding:
        raise UnreadableError(
            "binary_file",
            phrase(
                "This is not a text file in a known encoding. Save it as text or CSV, in UTF-8."
            ),
        )
    errors = "strict" if encoding.startswith("utf-8") else "replace"  # no parser accepts U+FFFD
    try:
        yield from codecs.iterdecode(itertools.chain([sample], blocks), encoding, errors)
    except UnicodeDecodeError:
        reason = phrase("This file mixes UTF-8 with another encoding. Save it all as UTF-8.")
        raise UnreadableError("mixed_encodings", reason) from None


def _whole_lines(blocks: Iterator[bytes]) -> bytes:
    """The next blocks, up to one that holds a line's end and does not stop inside a character."""
    sample = b""
    for block in blocks:
        sample += block
        has_line = b"\n" in sample or b"\r" in sample or len(sample) >= _SAMPLE
        if (has_line and sample[-1:].isascii()) or len(sample) > 2 * _SAMPLE:
            break
    return sample
