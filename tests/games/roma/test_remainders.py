import random
from fractions import Fraction

from solitarium.games.roma.arithmetic import Cause, State, judge
from solitarium.games.roma.remainders import Remainders

VALUES = (0, 1, 2, 3, 4, 6, 11, Fraction(1, 2), Fraction(3, 2))


def test_remainders_agree_with_exact_arithmetic():
    chance, mended = random.Random(1), 0
    for _ in range(1500):
        signs = [*chance.choices("+-*/^", k=chance.randint(1, 4)), "="]
        chance.shuffle(signs)
        faces = [face for sign in signs for face in (chance.choice(VALUES), sign)] + [2]
        if any(signs[at : at + 2] == ["^", "^"] for at in range(len(signs))):
            assert judge(tuple(faces)).cause not in (None, Cause.UNEQUAL)
            continue
        for at in range(0, len(faces), 2):
            true = tuple(
                value
                for value in VALUES
                if judge((*faces[:at], value, *faces[at + 1 :])).state is State.TRUE
            )
            assert Remainders(faces).candidates(at, VALUES) == true, faces
            mended += bool(true)
    assert mended > 500
