"""A scripted controller, scored beside the built-in `follow`.

python controller.py                  the scores
python controller.py --window         one episode, in the window
python controller.py --gif run.gif    the same, recorded
"""

import argparse
import contextlib

import gymnasium
import numpy as np

import pathlab


class Controller:
    """Each robot heads down the route, is pulled to its spacing, and is pushed away from what its rays meet."""

    def __init__(self, features: list[str], body: pathlab.Body) -> None:
        self.features = features
        self.rays = np.exp(1j * np.array(body.ray_angles) * np.sign(body.turn_rate))

    def __call__(self, observation: np.ndarray) -> np.ndarray:
        seen = dict(zip(self.features, observation.T, strict=True))

        def bearing(name: str) -> np.ndarray:  # as a complex number: 1 is ahead, and 1j is to the right
            return seen[f"{name}_ahead"] + 1j * seen[f"{name}_aside"]

        closeness = np.array([seen[f"ray_{i}"] for i in range(len(self.rays))])
        # Each robot's route ends at the goal itself. Its pull must fade, or they would all crowd onto that spot.
        radii_to_goal = 10 * seen["goal_distance"] / (2 - seen["goal_distance"])
        pull = ((radii_to_goal - 2) / 2).clip(0, 1)
        wanted = pull * bearing("route") - 0.3 * self.rays @ np.maximum(closeness - 1, 0)
        for other in ("neighbour_0", "neighbour_1"):
            wanted += bearing(other) * seen[f"{other}_spacing_error"]
        return np.stack([0.8 * wanted.real.clip(0, 1), np.angle(wanted).clip(-1, 1)], axis=1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--map", default="slalom")
    parser.add_argument("--window", action="store_true")
    parser.add_argument("--gif")
    given = parser.parse_args()
    world = {"map": given.map, "observe": "route"}
    with contextlib.closing(gymnasium.make("pathlab/Robots-v0", **world).unwrapped) as env:
        controller = Controller(env.features, env.body)
    if given.window or given.gif:
        pathlab.evaluate(controller, episodes=1, render_mode="human" if given.window else None, gif=given.gif, **world)
    else:
        ours = pathlab.evaluate(controller, episodes=100, **world)
        follow = pathlab.run("robots run", controller="follow", episodes=100, map=given.map)
        for figure in ("clean_success", "mean_in_range", "mean_ticks"):
            print(f"{figure:14} ours {ours[figure]:7.2f}   follow {follow[figure]:7.2f}")
