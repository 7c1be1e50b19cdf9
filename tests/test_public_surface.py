"""Programs keep working: a line of ``data/public-surface.txt`` may gain fields, but never go."""

import re

from tests.support.samples import DATA
from tests.support.surface import surface


def promises(lines):
    """Each line, with a body's fields taken one by one."""
    found = set()
    for line in lines:
        body = re.fullmatch(r"(.* [<>]) (.*)", line)
        found |= {f"{body[1]} {field}" for field in body[2].split()} if body else {line}
    return found


LISTED = promises((DATA / "public-surface.txt").read_text("utf-8").splitlines())


def test_nothing_public_has_gone():
    assert LISTED - promises(surface()) == set()


def test_nothing_is_public_by_accident():
    """To add on purpose: ``python -m tests.support.surface > tests/data/public-surface.txt``."""
    assert promises(surface()) - LISTED == set()
