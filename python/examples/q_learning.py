"""Tabular Q-learning on the grid, beside the cheapest path."""

import gymnasium
import numpy as np

import pathlab

WORLD = {"map": "maze", "size": "15x15"}
EPSILON = 0.1
GOAL_REWARD = 100


def play(env: gymnasium.Env, q: np.ndarray, epsilon: float) -> float:
    """Run an episode, learn from each step, and return the sum of the rewards."""
    state, _ = env.reset()
    earned = 0.0
    while True:
        action = env.action_space.sample() if env.np_random.random() < epsilon else q[state].argmax()
        following, reward, terminated, truncated, _ = env.step(action)
        # Nothing slips, so the learning rate can be 1.
        q[state, action] = reward + (0 if terminated else q[following].max())
        earned += reward
        state = following
        if terminated or truncated:
            return earned


if __name__ == "__main__":
    with gymnasium.make("pathlab/Grid-v0", **WORLD) as env:
        env.reset(seed=1)
        env.action_space.seed(1)
        q = np.full((env.observation_space.n, env.action_space.n), float(GOAL_REWARD))  # optimism explores
        for _ in range(300):
            play(env, q, EPSILON)
        print(f"Learned:  {GOAL_REWARD - play(env, q, 0):.2f}")
    print(f"Cheapest: {pathlab.run('plan', **WORLD)['cost']:.2f}")
