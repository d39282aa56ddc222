"""Gymnasium's contracts. Every warning is an error, by pyproject.toml."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import pathlab

WORLDS = [
    ("Grid", {"size": "7x7", "map": "open", "stochastic": True, "moves": 8, "max_steps": 12}),
    ("Robots", {"map": "course", "maps": 3, "movers": 2, "noise": 0.1, "max_ticks": 15}),
    ("Robots", {"robots": 1, "start": (100, 150), "goal": (135, 150), "max_ticks": 12, "observe": "route"}),
]


@pytest.mark.parametrize(("name", "settings"), [("Grid", {}), ("Robots", {}), *WORLDS[:2]])
def test_check_env(make, name, settings):
    check_env(make(name, **settings).unwrapped)


@pytest.mark.parametrize("name", ["Grid", "Robots"])
@pytest.mark.usefixtures("display")
def test_check_env_with_the_window(make, name):
    env = make(name).unwrapped
    assert "human" in env.metadata["render_modes"]
    check_env(env)


@pytest.mark.parametrize("limit", [{}, {"max_episode_steps": 5}])
@pytest.mark.parametrize(("name", "settings"), WORLDS)
def test_a_batch_is_gymnasiums_own_vector_of_single_environments(make, name, settings, limit):
    ours = make(name, num_envs=3, **settings, **limit)
    theirs = make(name, num_envs=3, vectorization_mode="sync", **settings, **limit)
    assert isinstance(ours, pathlab.GridVectorEnv | pathlab.RobotsVectorEnv)
    assert ours.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    ours.action_space.seed(1)
    arrivals = timeouts = 0
    for seed, mask in [(5, None), (None, None), ([9, None, 2], None), (None, [True, False, True]), (3, [0, 1, 0])]:
        resets = [env.reset(seed=seed, options=mask and {"reset_mask": np.array(mask, bool)}) for env in (ours, theirs)]
        assert data_equivalence(resets[0][0], resets[1][0], exact=True)
        assert resets[0][1].keys() == resets[1][1].keys()
        for _ in range(40):
            actions = ours.action_space.sample()
            outcome = ours.step(actions)
            assert data_equivalence(outcome, theirs.step(actions), exact=True)
            assert outcome[0] in ours.observation_space
            arrivals += outcome[2].sum()
            timeouts += outcome[3].sum()
    assert timeouts > 0
    assert arrivals > 0 or "maps" in settings or limit


def test_vector_wrappers_work(make):
    wrappers = gymnasium.wrappers.vector
    envs = wrappers.DictInfoToList(wrappers.RecordEpisodeStatistics(make("Robots", num_envs=2, max_ticks=3)))
    envs.reset(seed=1)
    steps = [envs.step(np.ones((2, 3, 2))) for _ in range(3)]
    second = steps[-1][4][1]
    assert second["episode"]["l"] == 3
    assert second["episode"]["r"] == pytest.approx(sum(step[1][1] for step in steps))
    assert second["poses"].shape == (3, 3)


def test_episodes_with_no_seed_differ(make):
    assert not np.array_equal(make("Robots").reset()[0], make("Robots").reset()[0])


def test_results_belong_to_the_caller(make):
    env = make("Robots")
    observation, info = env.reset(seed=1)
    kept = observation.copy(), info["poses"].copy()
    env.step(np.ones((3, 2)))[0][:] = 0
    assert data_equivalence((observation, info["poses"]), kept, exact=True)


def test_a_batch_larger_than_a_pipe_crosses_it(make):
    envs = make("Robots", num_envs=8192)
    envs.reset(seed=0)
    single = make("Robots")
    single.reset(seed=8191)
    assert np.array_equal(envs.step(np.ones((8192, 3, 2)))[0][-1], single.step(np.ones((3, 2)))[0])
