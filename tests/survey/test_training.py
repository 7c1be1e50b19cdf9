import numpy as np
import pytest

from solitarium.solvers.spider.coach.learning import BATCH, Learner
from solitarium.solvers.spider.coach.network import LAYERS, load_weights, untrained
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
    assert "--suits 2" in train(tmp_path, 200, suits=4).stderr
    (tmp_path / "checkpoint.npz").write_bytes(b"PK")
    assert "checkpoint.npz is damaged" in train(tmp_path, 200).stderr
    assert (tmp_path / "checkpoint.npz").read_bytes() == b"PK"


def loss(network, lessons):
    """The cross-entropy, worked out the slow way."""
    net, total = {layer: network[layer][0].astype(float) for layer in LAYERS}, 0
    for lesson in lessons:
        *columns, table, _ = np.split(lesson["features"], lesson["ends"])
        pooled = sum(np.maximum(net["column_rows"][column].sum(0), 0) for column in columns)
        table = np.maximum(pooled @ net["column_to_table"] + net["table_rows"][table].sum(0), 0)
        top = np.maximum(table @ net["table_to_top"] + net["top_bias"], 0)
        odds = (net["outputs"] @ top + lesson["first_guess"])[lesson["output"] :][:2]
        total += (np.logaddexp(0, odds) - lesson["targets"] * odds).sum()
    return total / len(lessons)


@pytest.mark.parametrize("layer", LAYERS)
def test_the_gradient_is_the_slope_of_the_loss(layer):
    lessons, step = practise(untrained(0), Practice(4, 20, 10, 0)).lessons[:BATCH], 1e-3
    slope = Learner.of(untrained(0)).gradient(lessons, np.arange(BATCH))[layer]
    up, down, steepness = untrained(0), untrained(0), np.linalg.norm(slope)
    up[layer] += step * slope / steepness
    down[layer] -= step * slope / steepness
    measured = (loss(up, lessons) - loss(down, lessons)) / (2 * step)
    assert measured == pytest.approx(steepness, rel=0.02)


def test_revisits_add_lessons_and_leave_the_wins_as_they_were():
    plain, more = (practise(untrained(0), Practice(1, 20, 10, 0, revisits)) for revisits in (0, 20))
    assert more.wins == plain.wins
    assert len(more.lessons) > len(plain.lessons)


def test_with_full_hindsight_every_stop_is_taught_how_its_game_ended():
    plain, full = (
        practise(untrained(0), Practice(4, 1, 10, 0, hindsight=share)).lessons["targets"][1::2, 0]
        for share in (0, 1)
    )
    assert np.ptp(plain) > 0.01
    assert full == pytest.approx([plain[-1]] * len(plain), abs=1e-6)
