import numpy as np
import pytest

from solitarium.solvers.spider.coach.learning import BATCH, WEIGHTS, Learner
from solitarium.solvers.spider.coach.network import LAYERS, NETWORK, load_weights, untrained
from solitarium.solvers.spider.coach.selfplay import Practice, practise
from tests.support.commands import answers, run


def train(out, games, *flags, suits=2):
    course = ("--suits", suits, "--games", games, "--effort", 10)
    return run("spider", "train", *course, "--out", out, "--json", *flags)


def wins(folder):
    return np.load(folder / "checkpoint.npz")["wins"].tolist()


def test_training_learns_and_resumes(tmp_path):
    train(tmp_path, 200, "--workers", 0)
    first = wins(tmp_path)
    [report] = answers(train(tmp_path, 2000, "--workers", 0))
    assert (report["games"], len(wins(tmp_path)), wins(tmp_path)[:2]) == (2000, 20, first)
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")

    exam = Practice(suits=2, games=300, effort=10, seed=1)
    trained = load_weights(tmp_path / "weights.npz")
    assert practise(trained, exam).wins > practise(untrained(0), exam).wins + 20


def test_training_spreads_over_a_cluster(tmp_path, cluster):
    cluster.add_worker()
    [report] = answers(train(tmp_path / "course", 300, "--scheduler", cluster.address))
    assert (report["games"], len(wins(tmp_path / "course"))) == (300, 3)


def test_a_checkpoint_of_another_level_or_a_damaged_one_is_refused_and_kept(tmp_path):
    train(tmp_path, 100, "--workers", 0)
    assert "--suits 2" in train(tmp_path, 200, suits=4).stdout
    (tmp_path / "checkpoint.npz").write_bytes(b"PK")
    assert "checkpoint.npz is damaged" in train(tmp_path, 200).stdout
    assert (tmp_path / "checkpoint.npz").read_bytes() == b"PK"


@pytest.mark.parametrize("layer", LAYERS)
def test_a_step_against_the_gradient_of_any_layer_flattens_it(layer):
    """Along any line the loss is least where its slope changes sign, if the gradient is true."""
    lessons, chosen = practise(untrained(0), Practice(4, 20, 10, 0)).lessons, np.arange(BATCH)

    def slope(network):
        return Learner.of(network).gradient(lessons, chosen)[layer].astype(float)

    start = slope(untrained(0))
    moved = Learner.of(untrained(0)).state[WEIGHTS].view(NETWORK)
    moved[layer] -= 0.02 * start / np.linalg.norm(start)
    assert 0 < np.vdot(slope(moved), start) < np.vdot(start, start)
