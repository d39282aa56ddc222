"""Another reward, from the arrays in `info`."""

import gymnasium
import numpy as np

import pathlab  # noqa: F401 (it registers the environments)


class KeepClear(gymnasium.Wrapper):
    """Pays for progress as Pathlab does, and charges each robot whose rays meet something within three radii."""

    def step(self, action: np.ndarray) -> tuple:
        observation, _, terminated, truncated, info = self.env.step(action)
        too_near = info["ranges"].min(axis=1) < 3 * self.unwrapped.body.radius
        rewards = info["reward_progress"] - 0.1 * too_near - 5 * info["contacts"]
        return observation, float(rewards.mean()), terminated, truncated, info


if __name__ == "__main__":
    with KeepClear(gymnasium.make("pathlab/Robots-v0", map="slalom", robots=1)) as env:
        env.reset(seed=1)
        straight_on = np.array([[1.0, 0.0]])
        for first in range(0, 60, 10):
            earned = sum(env.step(straight_on)[1] for _ in range(10))
            print(f"Steps {first} to {first + 9} earned {earned:.2f}")
