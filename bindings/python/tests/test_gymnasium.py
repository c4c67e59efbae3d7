"""examples/classic_env.py. `make test-python` runs these with conda-forge's Python."""

import runpy
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

EXAMPLE = runpy.run_path(str(Path(__file__).parents[3] / "examples" / "classic_env.py"))
NAME = "CaromClassic-v0"


def play(tables, policy, steps):
    observations, _ = tables.reset(seed=3)
    history = []
    for _ in range(steps):
        history.append(tables.step(policy(observations))[:4])
        observations = history[-1][0]
        assert observations in tables.observation_space
    return [np.array(column) for column in zip(*history, strict=True)]


def stay(observations):
    return np.ones(len(observations), int)


@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_checks_pass():
    check_env(gym.make(NAME).unwrapped)


def test_the_batch_behaves_as_gymnasiums_own_vector_of_one_table():
    ours = play(gym.make_vec(NAME, 1, "vector_entry_point"), stay, 1500)
    theirs = play(gym.make_vec(NAME, 1, "sync"), stay, 1500)
    assert ours[2].sum() >= 2
    for got, want in zip(ours, theirs, strict=True):
        np.testing.assert_array_equal(got, want)


def test_following_the_ball_beats_standing_still_under_a_wrapper():
    tables = gym.wrappers.vector.RecordEpisodeStatistics(gym.make_vec(NAME, 32))
    still, following = (play(tables, p, 600) for p in (stay, EXAMPLE["follow_the_ball"]))
    assert following[1].sum() > max(still[1].sum(), 0)
    assert following[2].sum() < still[2].sum()
    assert tables.episode_count == still[2].sum() + following[2].sum()


def test_a_long_episode_is_cut_short():
    truncated = play(gym.make_vec(NAME, 2, max_episode_steps=5), stay, 11)[3]
    assert np.flatnonzero(truncated[:, 0]).tolist() == [4, 10]
