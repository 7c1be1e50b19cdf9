import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.fuzz import TARGETS


@pytest.mark.parametrize("name", TARGETS)
@given(st.data())
def test_a_parser_survives_damage_to_its_seeds(name, data):
    seed = data.draw(st.sampled_from(TARGETS[name].seeds())).encode()
    at = data.draw(st.integers(0, len(seed)))
    TARGETS[name].run(seed[:at] + data.draw(st.binary(max_size=4)) + seed[at + 1 :])
