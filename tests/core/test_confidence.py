import pytest

from solitarium.core.confidence import wilson_interval


@pytest.mark.parametrize(("won", "games"), [(1, 2), (3, 4), (81, 263), (998, 1000)])
def test_each_end_is_the_chance_from_which_the_result_lies_196_deviations(won, games):
    ends = wilson_interval(won, games)
    deviations = [(won / games - end) / (end * (1 - end) / games) ** 0.5 for end in ends]
    assert deviations == pytest.approx([1.96, -1.96], abs=1e-4)


def test_it_reaches_zero_and_one_exactly():
    assert wilson_interval(0, 0) == (0, 1)
    assert {(wilson_interval(0, n)[0], wilson_interval(n, n)[1]) for n in range(1, 99)} == {(0, 1)}
