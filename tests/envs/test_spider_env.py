import doctest
import importlib.util
import runpy
import sys
from dataclasses import replace
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from solitarium import IllegalMoveError, SolitariumError, UnreadableError, envs, spider
from solitarium.envs.tables import Tables
from tests.support.samples import records, spider_deal

SPIDER = "solitarium.envs:Spider-v0"


def agrees(table, observation, mask):
    view = replace(table.view, sets=tuple(sorted(table.sets, key="SHDC".index)))
    assert envs.view_of(observation, table.suits) == view
    assert np.flatnonzero(mask).tolist() == sorted(map(envs.action_of, table.legal_moves))
    assert np.array_equal(envs.observation_of(table.view), observation)
    assert np.array_equal(envs.mask_of(table.view), mask)


def hidden(table):
    return sum(column.hidden for column in table.view.columns)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("suits", [1, 2, 4])
def test_gymnasiums_checker_passes(suits):
    check_env(gymnasium.make(SPIDER, suits=suits).unwrapped)


def test_the_example_in_the_docstring():
    assert doctest.testmod(envs) == (0, 4)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_vector_form_keeps_to_the_rules(suits):
    """Each table follows a winning line, to reach empty columns and sets, and then strays."""
    deals = [spider_deal(suits, number) for number in (1, 2, 3)] * 6
    rng = np.random.default_rng(suits)
    lines = [deal["moves"][: rng.integers(len(deal["moves"]))] for deal in deals[3:]]
    lines = [deal["moves"] for deal in deals[:3]] + lines
    vector = gymnasium.make_vec(SPIDER, len(deals), suits=suits, card_reward=0.25)
    vector.action_space.seed(1)
    vector.reset(options={"number": [deal["number"] for deal in deals]})
    tables, wins = dict(enumerate(map(spider.read_position, deals))), 0
    for step in range(max(map(len, lines)) + 20):
        actions = vector.action_space.sample()
        for at, table in tables.items():
            if step < len(lines[at]):
                actions[at] = envs.action_of(table.view.judge(lines[at][step]))
        observations, rewards, ended, _, info = vector.step(actions)
        for at, before in list(tables.items()):
            table = tables[at] = before.play(envs.move_of(actions[at]))
            agrees(table, observations[at], info["action_mask"][at])
            sets = len(table.sets) - len(before.sets)
            assert rewards[at] == sets + (hidden(before) - hidden(table)) / 4
            assert (ended[at], info["is_success"][at]) == (not table.legal_moves, table.is_won)
            if ended[at]:
                wins += tables.pop(at).is_won
    assert wins >= 3


@pytest.mark.parametrize("edge", records("spider-edges.jsonl"), ids=lambda edge: edge["about"])
def test_every_move_of_an_awkward_position(edge):
    table = spider.read_position(edge)
    for move in table.legal_moves:
        tables = Tables(1, table.suits, 0)
        tables.put(0, table)
        seen = tables.observe()
        agrees(table, seen.observations[0], seen.masks[0])
        tables.act([envs.action_of(move)], np.zeros(1, bool), ignore_masked=False)
        seen = tables.observe()
        agrees(table.play(move), seen.observations[0], seen.masks[0])


def test_a_random_deal_is_a_whole_pack_that_keeps_to_the_rules():
    env = gymnasium.make(SPIDER, suits=4)
    env.action_space.seed(1)
    observation, info = env.reset(seed=1)
    table = spider.Table.from_view(env.unwrapped.view)
    assert [column.hidden for column in table.view.columns] == [5] * 4 + [4] * 6
    for _ in range(150):
        move = envs.move_of(action := env.action_space.sample())
        observation, _, ended, _, info = env.step(action)
        feet = [column.cards[-1:] for column in env.unwrapped.view.columns]
        try:
            table = table.play(move)
        except UnreadableError as error:
            table = table.play(move, came=[feet[n - 1][0] for n in error.facts["columns"]])
        agrees(table, observation, info["action_mask"])
        if ended:
            break
    assert not table.stock


def test_an_observation_holds_nothing_that_is_unseen():
    table, tables = spider.deal(4, 7), Tables(2, 4, 0)
    tables.put(0, table)
    tables.put(1, spider.sample(table.view, 1))
    assert all(np.array_equal(*both) for both in tables.observe())


def test_a_seed_decides_the_deals_and_a_limit_starts_new_ones():
    def run(seed):
        vector = gymnasium.make_vec(SPIDER, 3, max_episode_steps=2, card_reward=1)
        first, _ = vector.reset(seed=seed)
        cut = [vector.step(np.full(3, envs.action_of("deal")))[3].tolist() for _ in range(2)]
        assert cut == [[False] * 3, [True] * 3]
        second, rewards, ended, truncated, _ = vector.step(np.zeros(3, int))
        assert not np.any([rewards, ended, truncated])
        assert [view.deals for view in vector.views] == [5] * 3
        assert second in vector.observation_space
        return [each.tobytes() for each in (*first, *second)]

    assert run(1) == run(1)
    assert len({*run(1), *run(2)}) == 12
    assert gymnasium.make(SPIDER).spec.max_episode_steps == 1000


def test_a_masked_action_is_named_and_changes_nothing():
    env = gymnasium.make(SPIDER, suits=2)
    env.reset(options={"number": 7})
    with pytest.raises(
        IllegalMoveError, match=r"Action 20 \(3-1x1\) is masked. A king.*action_mask"
    ):
        env.step(20)
    vector = gymnasium.make_vec(SPIDER, 2, suits=2)
    _, info = vector.reset(options={"number": np.int64(7)})
    info["action_mask"][:] = 1
    with pytest.raises(IllegalMoveError, match="Table 1: Action 20"):
        vector.step(np.array([1200, 20]))
    assert vector.views == [env.unwrapped.view] * 2 == [spider.deal(2, 7).view] * 2
    lenient = gymnasium.make(SPIDER, suits=2, ignore_masked=True)
    assert np.array_equal(lenient.reset(options={"number": 7})[0], lenient.step(20)[0])


@pytest.mark.parametrize("action", [-1, 1201, 2.5, "deal", None, 10**30])
def test_what_is_no_action_is_refused(action):
    env = envs.SpiderEnv()
    env.reset()
    with pytest.raises(UnreadableError, match="There is no action"):
        env.step(action)
    with pytest.raises(UnreadableError, match="There is no action"):
        envs.move_of(action)


def test_actions_come_in_any_shape_but_one_for_each_table():
    one, many = envs.SpiderEnv(np.int64(4)), envs.SpiderVectorEnv(3, np.int64(4))
    one.reset()
    many.reset()
    one.step(np.array([1200]))
    many.step(np.full((3, 1), 1200))
    assert [(view.suits, view.deals) for view in (one.view, *many.views)] == [(4, 4)] * 4
    with pytest.raises(UnreadableError, match=r"Tables: 3\. Actions: 2\."):
        many.step([1200, 1200])


@pytest.mark.parametrize("env", [envs.SpiderEnv(), envs.SpiderVectorEnv(3)])
def test_either_kind_of_mask_can_be_sampled(env):
    _, info = env.reset(seed=1)
    assert np.array_equal(env.action_masks(), info["action_mask"])
    for mask in env.action_masks(), info["action_mask"]:
        mask[..., :1200] = 0
        assert np.all(env.action_space.sample(mask) == 1200)


@pytest.mark.parametrize("options", [{"numer": 7}, {"number": -1}, {"number": [1, 2]}])
def test_a_bad_option_is_refused(options):
    with pytest.raises(UnreadableError):
        envs.SpiderEnv().reset(options=options)


def test_rendering_shows_the_view():
    text, pixels = (gymnasium.make(SPIDER, render_mode=mode) for mode in ("ansi", "rgb_array"))
    text.reset(options={"number": 7})
    assert text.render() == str(spider.deal(2, 7).view)
    pixels.reset(options={"number": 7})
    before = pixels.render()
    pixels.step(envs.action_of("1-5x1"))
    changed = np.flatnonzero((pixels.render() != before).any(axis=(0, 2)))
    assert set((changed - 12) // 64) == {0, 4}


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    monkeypatch.delitem(sys.modules, "solitarium.envs")
    with pytest.raises(ImportError, match=r'pip install "solitarium\[gym\]') as caught:
        importlib.import_module("solitarium.envs")
    assert isinstance(caught.value, SolitariumError)


def test_the_example_learns_to_beat_random_play():
    example = runpy.run_path(Path(__file__).parents[2] / "examples" / "masked_policy.py")
    at_random, trained = example["main"]()
    gains = trained - at_random
    assert gains.mean() > 5 * gains.std() / len(gains) ** 0.5


@pytest.mark.parametrize("listed", [list, tuple, np.array])
def test_each_of_many_tables_may_have_its_own_seed(listed):
    def deals(seed):
        one = gymnasium.make(SPIDER)
        return [one.reset(seed=seed)[0], one.reset()[0], one.reset()[0]]

    many = gymnasium.make_vec(SPIDER, num_envs=3, max_episode_steps=1)
    shared = many.reset(seed=7)[0]
    seven, zero = deals(7), deals(0)
    assert np.array_equal(many.reset(seed=listed([7, 0, 7]))[0], [seven[0], zero[0], seven[0]])
    many.step(many.action_space.sample())
    assert np.array_equal(many.step(np.zeros(3, int))[0], [seven[1], zero[1], seven[1]])
    again = many.reset(seed=listed([0, None, None]))[0]
    assert np.array_equal(again, [zero[0], zero[2], seven[2]])
    assert np.array_equal(many.reset(seed=7)[0], shared)
    with pytest.raises(UnreadableError, match="one for each table"):
        many.reset(seed=listed([1, 2]))
