import numpy as np
import pytest

from solitarium.solvers.spider.coach.learning import PART, Learner, output_errors
from solitarium.solvers.spider.coach.network import (
    LAYERS,
    NETWORK,
    WEIGHTS_FOLDER,
    load_weights,
    untrained,
)
from solitarium.solvers.spider.coach.selfplay import CHOSEN, LESSON, RIVAL, Practice, practise
from solitarium.solvers.spider.coach.training import Course, Plan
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


def test_weights_and_checkpoints_of_the_first_format_load_whole(tmp_path):
    shapes = {
        "column_rows": (2028, 128),
        "table_rows": (1901, 192),
        "column_to_table": (128, 192),
        "table_to_top": (192, 32),
        "top_bias": (32,),
        "outputs": (4, 32),
    }
    chance = np.random.default_rng(1)
    old = {name: chance.normal(0, 0.02, shape).astype(np.float16) for name, shape in shapes.items()}
    flat = np.concatenate([layer.ravel() for layer in old.values()]).astype(np.float32)
    np.savez_compressed(tmp_path / "old.npz", **old)
    state = np.stack([2 * flat, flat, -flat, abs(flat)])
    np.savez(tmp_path / "checkpoint.npz", state=state, suits=2, wins=np.array([40], np.int16))

    course = Course.open(tmp_path, Plan(2, 200, 10), untrained(1))
    assert course.wins == [40]
    for network in (load_weights(tmp_path / "old.npz"), course.learner.network):
        for name, layer in old.items():
            assert (network[name][0][..., : layer.shape[-1]] == layer).all()
        assert not network["outputs"][..., 32:].any()
        assert network["detail_rows"].any()
        assert not network["detail_to_top"].any()
    rows = course.learner.state.view(NETWORK)[:, 0]
    kept = [rows[name][..., : shape[-1]].reshape(4, -1) for name, shape in shapes.items()]
    assert (np.hstack(kept) == state).all()


def lively():
    """A network in which every layer counts, with weights that play need not round."""
    network = untrained(0)
    network["detail_to_top"] = np.random.default_rng(0).normal(
        0, 0.03, network["detail_to_top"].shape
    )
    for layer in LAYERS:
        network[layer] = np.rint(network[layer] * 1024) / 1024
    return network


def odds_of(network, lessons):
    """The outputs for each position of each lesson, worked out the slow way."""
    net, odds = {layer: network[layer][0].astype(float) for layer in LAYERS}, []

    def pooled(rows, groups):
        return sum((np.maximum(net[rows][group].sum(0), 0) for group in groups), 0 * net[rows][0])

    for position in Learner.of(network).described(lessons):
        *columns, table, _ = np.split(position["features"], position["ends"])
        table = net["table_rows"][table].sum(0)
        table = np.maximum(table + pooled("column_rows", columns) @ net["column_to_table"], 0)
        columns, ranks, suits = np.split(position["details"], [80, 152])
        kinds = columns.reshape(10, -1), ranks.reshape(12, -1), suits.reshape(4, -1)
        kinds = (*kinds[:2], kinds[2][: position["suits"]])
        details = np.concatenate([pooled("detail_rows", groups) for groups in kinds])
        top = table @ net["table_to_top"] + details @ net["detail_to_top"] + net["top_bias"]
        odds.append(net["outputs"] @ np.maximum(top, 0) + position["first_guess"])
    return np.reshape(odds, (len(lessons), 3, 4))


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_search_judges_a_position_as_the_learner_does(suits):
    lessons = practise(lively(), Practice(suits, 3, 10, 0)).lessons
    stops = lessons[lessons["taught"][:, CHOSEN] > 0]
    chances = 1 / (1 + np.exp(-odds_of(lively(), stops)[:, CHOSEN, :2]))
    assert len(stops) > 30
    assert stops["said"] == pytest.approx(chances, abs=1e-4)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_rounding_the_shipped_weights_for_play_hardly_changes_their_odds(suits):
    shipped = load_weights(WEIGHTS_FOLDER / f"{suits}.npz")
    lessons = practise(shipped, Practice(suits, 8, 10, 0)).lessons
    stops = lessons[(lessons["taught"][:, CHOSEN] > 0) & (lessons["said"].max(axis=1) < 0.9999)]
    said = stops["said"].astype(float)
    assert len(stops) > 30
    exact = odds_of(shipped, stops)[:, CHOSEN, :2]
    assert np.log(said / (1 - said)) == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize("layer", LAYERS)
def test_the_gradient_carries_each_outputs_error_back_to_the_weights(layer):
    lessons = practise(lively(), Practice(4, 5, 10, 0, rivals=True)).lessons[:PART]
    slope = Learner.of(lively()).gradient(lessons)[layer]
    errors = output_errors(odds_of(lively(), lessons), lessons).reshape(PART, 3, 4)
    up, down, steepness, step = lively(), lively(), np.linalg.norm(slope), 1e-4
    up[layer] += step * slope / steepness
    down[layer] -= step * slope / steepness
    change = (odds_of(up, lessons) - odds_of(down, lessons)) / (2 * step)
    assert (errors * change).sum() / PART == pytest.approx(steepness, rel=0.02)


def test_each_outputs_error_is_the_slope_of_its_cross_entropy():
    chance, lessons = np.random.default_rng(0), np.zeros(PART, LESSON)
    lessons["taught"], lessons["deals"][:, RIVAL] = 1, 1  # so that the stops make no pair
    lessons["targets"] = targets = chance.random((PART, 3, 2))
    odds, step = chance.normal(size=(PART, 3, 4)), 1e-5
    weights = np.array([[1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 0.5, 0.5]])

    def loss(odds):
        return weights * (np.logaddexp(0, odds) - np.tile(targets, 2) * odds)

    measured = (loss(odds + step) - loss(odds - step)) / (2 * step)
    assert output_errors(odds, lessons) == pytest.approx(measured.reshape(-1, 4), abs=1e-6)


def test_luck_that_two_stops_share_leaves_their_difference_alone():
    lessons = np.zeros(PART, LESSON)
    lessons["taught"], lessons["targets"] = 1, 0.5
    lessons["targets"][0, :2] = 0.7
    lessons["targets"][1, RIVAL] = 0.7
    lessons["targets"][2, RIVAL], lessons["deals"][2, RIVAL] = 0.7, 1
    errors = output_errors(np.zeros((3 * PART, 4)), lessons).reshape(PART, 3, 4)
    shared, better_rival, rival_deals = errors[:3, :2, 0].tolist()
    assert shared == pytest.approx([-0.2, 0])
    assert better_rival == pytest.approx([1, -1])
    assert rival_deals == pytest.approx([0, -0.2])
    assert not errors[3:].any()


def test_a_rival_is_another_stop_that_meets_the_same_cards():
    lessons = practise(untrained(0), Practice(2, 20, 10, 0, rivals=True)).lessons
    pairs = lessons[(lessons["taught"][:, RIVAL] > 0) & ~lessons["deals"].any(axis=1)]
    assert (pairs["boards"][:, CHOSEN] != pairs["boards"][:, RIVAL]).any(axis=1).all()
    chosen, rival = pairs["targets"][:, :2, 0].T
    assert np.std(chosen - rival) < np.std(chosen - pairs["said"][:, 0])


def test_revisits_add_lessons_and_leave_the_wins_as_they_were():
    plain, more = (practise(untrained(0), Practice(1, 20, 10, 0, revisits)) for revisits in (0, 20))
    assert more.wins == plain.wins
    assert len(more.lessons) > len(plain.lessons)


def test_with_full_hindsight_every_stop_is_taught_how_its_game_ended():
    plain, full = (
        practise(untrained(0), Practice(4, 1, 10, 0, hindsight=share)).lessons["targets"][:-1, 0, 0]
        for share in (0, 1)
    )
    assert np.ptp(plain) > 0.01
    assert full == pytest.approx([plain[-1]] * len(plain), abs=1e-6)
