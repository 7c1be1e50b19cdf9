from collections import Counter

import pytest

from solitarium import UnreadableError
from solitarium.core.shuffling import draws_from, read_number, shuffled


def test_every_order_is_about_as_likely():
    orders = Counter("".join(shuffled("abc", draws_from(seed.to_bytes(4)))) for seed in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


@pytest.mark.parametrize(("given", "read"), [(0, 0), (" 007 ", 7), ("9" * 20, 10**20 - 1)])
def test_deal_numbers(given, read):
    assert read_number(given) == read


@pytest.mark.parametrize("given", [-1, 10**20, "1" * 21, "", "²", "1e3", 1.0, True, None])
def test_what_is_no_deal_number(given):
    with pytest.raises(UnreadableError, match="up to 20 digits"):
        read_number(given)
