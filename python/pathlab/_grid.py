"""pathlab/Grid-v0: the world of `pathlab learn`."""

import functools

import numpy as np
from gymnasium.spaces import Discrete

from pathlab._batch import Batch
from pathlab._env import BatchedEnv, SingleEnv
from pathlab._server import Operation
from pathlab._settings import Setting

_OUTCOME = np.dtype([("state", "<u4"), ("action", "<u4"), ("next", "<u4"), ("chance", "<f8"), ("reward", "<f8")])

Outcome = tuple[float, int, float, bool]
"""A chance, a next state, a reward, and whether the episode terminates."""


class _Grid:
    """What the single and the batched environment both tell of their map."""

    _batch: Batch

    def _describe(self, batch: Batch) -> tuple["Discrete[np.int64]", "Discrete[np.int64]"]:
        grid = batch.description["grid"]
        self.width: int = grid["width"]
        self.height: int = grid["height"]
        self.start: tuple[int, int] = tuple(grid["start"])
        self.goal: tuple[int, int] = tuple(grid["goal"])
        self.action_names: list[str] = grid["actions"]
        self.max_steps: int = grid["max_steps"]
        return Discrete(self.width * self.height), Discrete(len(self.action_names))

    @functools.cached_property
    def P(self) -> dict[int, dict[int, list[Outcome]]]:
        """The outcomes of each action in each state, as in Gymnasium's FrozenLake.

        It has only the states in which an agent can act: no wall, no special, and not the goal.
        """
        goal = self.goal[1] * self.width + self.goal[0]
        model: dict[int, dict[int, list[Outcome]]] = {}
        rows = self._batch.server.request(Operation.MODEL).view(_OUTCOME)
        for state, action, following, chance, reward in rows.tolist():
            model.setdefault(state, {}).setdefault(action, []).append((chance, following, reward, following == goal))
        return model


class GridEnv(_Grid, SingleEnv[int, int]):
    """An agent on a map of tiles. It observes y * width + x, and moves E, S, W, N, or along a diagonal."""

    def __init__(self, render_mode: str | None = None, **settings: Setting) -> None:
        batch = Batch("grid", settings, render_mode)
        super().__init__(batch, render_mode)
        self.observation_space, self.action_space = self._describe(batch)  # type: ignore[assignment]


class GridVectorEnv(_Grid, BatchedEnv):
    """Many agents, each by itself on the same map."""

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **settings: Setting,
    ) -> None:
        batch = Batch("grid", settings, render_mode, num_envs, max_episode_steps)
        super().__init__(batch, render_mode, num_envs, *self._describe(batch))
