"""PettingZoo's own tests run where it is installed, or on the PYTHONPATH."""

import contextlib
import importlib.util
import sys
import types

import numpy as np
import pytest
from gymnasium.error import ResetNeeded

import pathlab

HAS_PETTINGZOO = importlib.util.find_spec("pettingzoo") is not None
WORLD = {"map": "course", "movers": 2, "noise": 0.1, "max_ticks": 30}


@pytest.fixture
def team(monkeypatch):
    if not HAS_PETTINGZOO:  # all that the package takes from it is a base class
        monkeypatch.setitem(sys.modules, "pettingzoo", types.SimpleNamespace(ParallelEnv=object))
    with contextlib.closing(pathlab.parallel_env(**WORLD)) as team:
        yield team


@pytest.mark.skipif(not HAS_PETTINGZOO, reason="it needs PettingZoo")
def test_pettingzoos_own_tests(team):
    from pettingzoo.test import parallel_api_test, parallel_seed_test, seed_test
    from pettingzoo.utils import parallel_to_aec

    parallel_api_test(team, num_cycles=1000)
    parallel_seed_test(lambda: pathlab.parallel_env(**WORLD))
    seed_test(lambda: parallel_to_aec(pathlab.parallel_env(**WORLD)))


def test_each_agent_is_a_row_of_the_team(team, make):
    env = make("Robots", **WORLD)
    env.reset(seed=4)
    team.reset(seed=4)
    for _ in range(30):
        actions = env.action_space.sample()
        observation, _, _, truncated, info = env.step(actions)
        seen, rewards, _, truncations, infos = team.step({f"robot_{i}": actions[i] for i in (2, 0, 1)})
        assert np.array_equal(seen["robot_2"], observation[2])
        assert seen["robot_2"] in team.observation_space("robot_2")
        assert list(rewards.values()) == info["rewards"].tolist()
        assert truncations["robot_1"] == truncated
        assert np.array_equal(infos["robot_1"]["poses"], info["poses"][1])
        assert np.array_equal(infos["robot_1"]["movers"], info["movers"])
        assert team.state() in team.state_space
    assert team.agents == []


def test_bad_steps(team):
    with pytest.raises(ResetNeeded):
        team.step({})
    team.reset()
    with pytest.raises(ValueError, match="an action for each"):
        team.step({"robot_0": [0, 0]})
    with pytest.raises(ValueError, match="robot_0 must have the shape"):
        team.step(dict.fromkeys(team.agents, 0))


def test_only_parallel_env_needs_pettingzoo(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "pathlab._parallel", raising=False)
    with pytest.raises(ModuleNotFoundError, match="pip install pettingzoo"):
        pathlab.parallel_env()
