"""Stable-Baselines3's PPO learns to cross `arena`, with one policy shared by all robots."""

import time

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

import pathlab

SETTINGS = {"map": "arena", "hold": 2}


class EachRobot(VecEnv):
    """Shows every robot of a batch to Stable-Baselines3 as an environment of its own."""

    def __init__(self, teams: gymnasium.vector.VectorEnv) -> None:
        self.teams = teams
        features = Box(teams.single_observation_space.low[0], teams.single_observation_space.high[0])
        super().__init__(teams.num_envs * teams.robots, features, Box(-1, 1, (2,)))

    def reset(self) -> np.ndarray:
        return self.teams.reset(seed=self._seeds[0])[0].reshape(self.num_envs, -1)

    def step_async(self, actions: np.ndarray) -> None:
        self.actions = actions.reshape(self.teams.action_space.shape)

    def step_wait(self) -> tuple:
        seen, _, arrived, timed_out, info = self.teams.step(self.actions)
        ended = arrived | timed_out
        infos = [{} for _ in range(self.num_envs)]
        for team in np.flatnonzero(ended):
            for robot, last in enumerate(seen[team], start=team * self.teams.robots):
                infos[robot] = {"terminal_observation": last, "TimeLimit.truncated": timed_out[team]}
        if ended.any():  # Stable-Baselines3 expects the next episode at once, and not a step later
            seen, _ = self.teams.reset(options={"reset_mask": ended})
        return seen.reshape(self.num_envs, -1), info["rewards"].ravel(), ended.repeat(self.teams.robots), infos

    def close(self) -> None:
        self.teams.close()

    def get_attr(self, name: str, indices: object = None) -> list:
        return [getattr(self.teams, name)] * self.num_envs

    set_attr = env_method = env_is_wrapped = None  # PPO does not call these


if __name__ == "__main__":
    robots = EachRobot(gymnasium.make_vec("pathlab/Robots-v0", num_envs=64, max_ticks=600, **SETTINGS))
    model = PPO("MlpPolicy", robots, n_steps=64, batch_size=1024, n_epochs=4, learning_rate=1e-3, seed=1, device="cpu")
    began = time.monotonic()
    model.learn(2_000_000)
    print(f"Trained in {time.monotonic() - began:.0f} s")
    print(pathlab.evaluate(lambda seen: model.predict(seen, deterministic=True)[0], episodes=200, **SETTINGS))
