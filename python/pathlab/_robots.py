"""pathlab/Robots-v0: the world of `pathlab robots run`."""

import dataclasses

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from pathlab._batch import Batch
from pathlab._env import BatchedEnv, SingleEnv
from pathlab._settings import Setting

Floats = NDArray[np.float32]


@dataclasses.dataclass(frozen=True)
class Body:
    """A robot's measures, in the map's units, radians and seconds."""

    unit: str
    """"m" on a map with a scale, and else "px"."""
    radius: float
    min_speed: float
    """The speed at an action of -1."""
    max_speed: float
    turn_rate: float
    """How fast the heading grows at a turn of 1, which is clockwise. In metres that is negative, since y is up."""
    range: float
    ray_angles: tuple[float, ...]
    """What to add to a robot's heading for the direction of each ray."""
    step_seconds: float


class _Team:
    """What the single and the batched environment both tell of their robots."""

    def _describe(self, batch: Batch) -> tuple[Box, Box]:
        team = batch.description["robots"]
        self.robots: int = team["robots"]
        self.features: list[str] = team["features"]
        self.body = Body(
            unit=team["unit"],
            radius=float(team["radius"]),
            min_speed=float(team["min_speed"]),
            max_speed=float(team["max_speed"]),
            turn_rate=float(team["turn_rate"]),
            range=float(team["range"]),
            ray_angles=tuple(map(float, team["ray_angles"])),
            step_seconds=float(batch.description["step_seconds"]),
        )
        limit = team["feature_limit"]
        return Box(-limit, limit, (self.robots, len(self.features))), Box(-1, 1, (self.robots, 2))


class RobotsEnv(_Team, SingleEnv[Floats, Floats]):
    """A team of robots. Each has a row of `features`, and takes a speed and a turn as shares of their limits."""

    _environment = "robots"

    def __init__(self, render_mode: str | None = None, **settings: Setting) -> None:
        batch = Batch(self._environment, settings, render_mode)
        super().__init__(batch, render_mode)
        self.observation_space, self.action_space = self._describe(batch)


class RobotsVectorEnv(_Team, BatchedEnv):
    """Many teams, each by itself."""

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **settings: Setting,
    ) -> None:
        batch = Batch("robots", settings, render_mode, num_envs, max_episode_steps)
        super().__init__(batch, render_mode, num_envs, *self._describe(batch))
