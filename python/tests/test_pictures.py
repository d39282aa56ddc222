import os
import subprocess
import time

import numpy as np
import pytest
from controller import Controller
from PIL import Image, ImageGrab

import pathlab


@pytest.mark.parametrize(("name", "settings"), [("Grid", {}), ("Robots", {"map": "course", "maps": 5, "movers": 2})])
def test_a_picture_follows_its_own_episode(make, name, settings):
    envs = make(name, num_envs=2, render_mode="rgb_array", **settings)
    single = make(name, render_mode="rgb_array", **settings)
    envs.reset(seed=1)
    single.reset(seed=2)
    first = single.render()
    envs.action_space.seed(1)
    for _ in range(5):
        actions = envs.action_space.sample()
        envs.step(actions)
        single.step(actions[1])
    assert (first.shape, first.dtype) == ((600, 800, 3), np.uint8)
    assert not np.array_equal(single.render(), first)
    assert np.array_equal(single.render(), envs.render()[1])
    assert not np.array_equal(single.render(), envs.render()[0])


def test_a_controller_is_recorded_as_a_gif(make, tmp_path):
    env = make("Robots", observe="route").unwrapped
    controller = Controller(env.features, env.body)
    figures = pathlab.evaluate(controller, observe="route", episodes=1, gif=tmp_path / "run.gif", gif_speed=8)
    assert figures["arrivals"] == 1
    assert os.listdir(tmp_path) == ["run.gif"]
    with Image.open(tmp_path / "run.gif") as gif:
        assert gif.n_frames == pytest.approx(figures["mean_ticks"] * env.body.step_seconds / 8 * 20, abs=3)


def test_a_gif_cannot_replace_the_map(make, tmp_path):
    Image.new("L", (20, 20), 255).save(tmp_path / "floor.gif")
    with pytest.raises(ValueError, match=r"floor\.gif"):
        make("Grid", map=tmp_path / "floor.gif", gif=tmp_path / "floor.gif")


def test_the_window_needs_a_display(make):
    with pytest.raises(pathlab.PathlabError, match="no display"):
        make("Grid", render_mode="human").unwrapped.reset()


@pytest.mark.usefixtures("display")
def test_a_controller_is_watched_in_the_window(make):
    def wait_for_title(title):
        subprocess.run(["xdotool", "search", "--sync", "--name", title], check=True, timeout=60, capture_output=True)
        time.sleep(0.5)
        return np.asarray(ImageGrab.grab())

    env = make("Robots", observe="route", render_mode="human")
    env.metadata["render_fps"] = 1000
    controller = Controller(env.unwrapped.features, env.unwrapped.body)
    observation, _ = env.reset(seed=1)
    before = wait_for_title("On the way")
    arrived = False
    while not arrived:
        observation, _, arrived, _, _ = env.step(controller(observation))
    assert (wait_for_title("Arrived") != before).any(axis=2).sum() > 2000
