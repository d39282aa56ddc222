"""Each fault raises a clear exception. conftest.py checks after every test that no process is left."""

import gc
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import gymnasium
import numpy as np
import psutil
import pytest
from gymnasium.error import ResetNeeded

import pathlab

# Making these maps takes many seconds.
SLOW = {"map": "course", "maps": 1500}


def children(of=None):
    return [child for child in psutil.Process(of).children() if child.name().startswith("pathlab")]


def wait_for(condition):
    deadline = time.monotonic() + 20
    while not (outcome := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return outcome


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("name", "action", "message"),
    [
        ("Robots", np.zeros(6), r"shape \(3, 2\), not \(6,\)"),
        ("Robots", np.zeros((2, 3)), r"shape \(3, 2\), not \(2, 3\)"),
        ("Robots", [[0, 0], [0, np.nan], [0, 0]], "robot 1 .* not finite"),
        ("Robots", [[np.inf, 0]] * 3, "robot 0 .* not finite"),
        ("Robots", [["1", "0"]] * 3, "real numbers"),
        ("Grid", 4, "from 0 to 3"),
        ("Grid", -1, "from 0 to 3"),
        ("Grid", 1.5, "whole numbers"),
        ("Grid", np.nan, "whole numbers"),
        ("Grid", [1, 2], "shape"),
    ],
)
def test_a_bad_action_is_refused_and_moves_nothing(make, name, action, message):
    env = make(name).unwrapped
    good = env.action_space.sample()
    env.reset(seed=1)
    expected = env.step(good)[0]
    env.reset(seed=1)
    with pytest.raises(ValueError, match=message):
        env.step(action)
    assert np.array_equal(env.step(good)[0], expected)


@pytest.mark.parametrize("name", ["Grid", "Robots"])
@pytest.mark.parametrize("batch", [{}, {"num_envs": 2}])
def test_a_step_or_a_picture_needs_a_reset(make, name, batch):
    env = make(name, render_mode="rgb_array", **batch).unwrapped
    with pytest.raises(ResetNeeded, match="before the first step"):
        env.step(env.action_space.sample())
    with pytest.raises(ResetNeeded, match="before render"):
        env.render()


def test_a_step_after_the_end_needs_a_reset(make):
    env = make("Grid", max_steps=1)
    env.reset()
    assert env.step(0)[3]
    with pytest.raises(ResetNeeded, match="has ended"):
        env.step(0)


@pytest.mark.parametrize(
    "given", [{"seed": [1]}, {"seed": 1.5}, {"seed": [1, -1]}, {"seed": 2**64}, {"options": {"reset_mask": [1, 0]}}]
)
def test_a_bad_reset_of_a_batch(make, given):
    with pytest.raises(ValueError, match=r"seed|reset_mask"):
        make("Grid", num_envs=2).reset(**given)


@pytest.mark.parametrize(
    ("name", "command", "settings"),
    [
        ("Robots", "robots run", {"robots": 0}),
        ("Robots", "robots run", {"map": "nowhere.png"}),
        ("Robots", "robots run", {"start": (1, 1)}),
        ("Robots", "robots run", {"maps": 2}),
        ("Robots", "robots run", {"max_speed": 1}),
        ("Grid", "learn", {"action_bias": "much"}),
        ("Grid", "learn", {"goal": (500, 2)}),
    ],
)
def test_a_bad_setting_gives_the_command_lines_message(make, name, command, settings):
    with pytest.raises(ValueError, match=r".") as from_command:
        pathlab.run(command, **settings)
    for batch in ({}, {"num_envs": 2}):
        with pytest.raises(ValueError, match=r".") as from_environment:
            make(name, **settings, **batch)
        assert str(from_environment.value) == str(from_command.value)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"colour": "red"}, 'no setting "colour"'),
        ({"controller": "follow"}, 'no setting "controller"'),
        ({"hold": 0}, "--hold: use"),
        ({"num_envs": 0}, "from 1 to"),
        ({"num_envs": 60000, "robots": 64, "movers": 256}, "limit|wall|room"),
        ({"num_envs": 1, "render_mode": "ansi"}, "render_mode"),
        ({"gif": "/nowhere/run.gif"}, "nowhere"),
    ],
)
def test_other_bad_keywords(make, settings, message):
    with pytest.raises(ValueError, match=message):
        make("Robots", **settings)


def test_a_setting_with_no_effect_warns(make):
    with pytest.warns(UserWarning, match="--beta has no effect here; it needs --stochastic"):
        make("Grid", beta=3)
    with pytest.warns(UserWarning, match="--beta has no effect"):
        pathlab.run("learn", beta=3, size="8x8")


def test_a_missing_or_a_wrong_program(make, monkeypatch, tmp_path):
    monkeypatch.setenv("PATHLAB", str(tmp_path / "old"))
    with pytest.raises(pathlab.PathlabError, match="not a program"):
        make("Grid")
    (tmp_path / "old").write_text("#!/bin/sh\necho there is no command serve >&2\nexit 2\n")
    (tmp_path / "old").chmod(0o755)
    with pytest.raises(pathlab.PathlabError, match="status 2\nthere is no command serve"):
        make("Grid")


def test_a_killed_child(make):
    env = make("Grid")
    env.reset()
    children()[0].kill()
    for _ in range(2):
        with pytest.raises(pathlab.PathlabError, match="killed by signal 9"):
            env.step(0)


def test_a_child_killed_during_a_request(make):
    killer = threading.Thread(target=lambda: wait_for(children)[0].kill())
    killer.start()
    with pytest.raises(pathlab.PathlabError, match="killed by signal 9"):
        make("Robots", **SLOW)
    killer.join()


def test_a_closed_or_a_forgotten_environment_has_no_child(make):
    env = make("Grid")
    env.close()
    with pytest.raises(pathlab.PathlabError, match="closed"):
        env.reset()
    gymnasium.make("pathlab/Grid-v0").reset()
    gc.collect()
    assert children() == []


@pytest.mark.parametrize(
    ("work", "sent"),
    [
        ("env = pathlab.GridVectorEnv(9999); env.reset()\nwhile True: env.step([0] * 9999)", signal.SIGINT),
        (f"pathlab.RobotsEnv(**{SLOW})", signal.SIGINT),
        ("env = pathlab.GridEnv(); time.sleep(99)", signal.SIGINT),
        ("pathlab.run('robots train', iterations=1000000)", signal.SIGINT),
        (f"pathlab.RobotsEnv(**{SLOW})", signal.SIGKILL),
        ("env = pathlab.GridEnv(); time.sleep(99)", signal.SIGKILL),
    ],
)
def test_the_child_ends_with_python(work, sent):
    # A shell that runs the tests in the background has them ignore Ctrl+C.
    script = f"import pathlab, signal, time\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n{work}"
    package = Path(pathlab.__file__).parents[1]
    with subprocess.Popen([sys.executable, "-c", script], cwd=package, stderr=subprocess.PIPE, text=True) as python:
        try:
            (child,) = wait_for(lambda: children(python.pid))
            time.sleep(0.5)
            python.send_signal(sent)
            _, stderr = python.communicate(timeout=20)
        finally:
            python.kill()
    wait_for(lambda: has_ended(child))
    assert stderr.endswith("KeyboardInterrupt\n") or sent == signal.SIGKILL


def test_ctrl_c_during_a_request_closes_the_environment(make):
    env = make("Grid")
    env.reset()
    (child,) = children()
    child.suspend()

    def interrupt(*_):
        child.resume()
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        env.step(0)
    signal.signal(signal.SIGALRM, before)
    assert children() == []
    with pytest.raises(pathlab.PathlabError, match="interrupted"):
        env.step(0)


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_fork_cannot_use_or_end_its_parents_environment(make):
    env = make("Grid")
    first, _ = env.reset()
    if (fork := os.fork()) == 0:
        try:
            env.step(0)
        except pathlab.PathlabError as error:
            env.close()
            os._exit("fork" not in str(error))
        finally:
            os._exit(2)
    assert os.waitpid(fork, 0)[1] == 0
    assert env.reset()[0] == first
