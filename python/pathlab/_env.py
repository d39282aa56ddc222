"""Gymnasium's two interfaces to a batch."""

from collections.abc import Sequence
from typing import Any, TypeVar

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from pathlab._batch import RENDER_MODES, Batch

Observation = TypeVar("Observation")
Action = TypeVar("Action")
Array = NDArray[Any]


class SingleEnv(gymnasium.Env[Observation, Action]):
    """One episode at a time."""

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES}  # noqa: RUF012 (Gymnasium declares it so)

    def __init__(self, batch: Batch, render_mode: str | None) -> None:
        self._batch = batch
        self.metadata = batch.metadata
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin the first episode of a seed, or with no seed the next one. There are no options."""
        super().reset(seed=seed)
        info = self._batch.reset([seed], self.np_random)
        return info.pop("observation"), info

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take an action. Arriving terminates the episode, and running out of time truncates it."""
        info = self._batch.step(action)
        return info.pop("observation"), info.pop("reward"), info.pop("terminated"), info.pop("truncated"), info

    def render(self) -> Any:
        """Return a picture in the mode "rgb_array". In the mode "human", every step shows itself."""
        if self.render_mode == "human":
            self._batch.show()
        return self._batch.picture(0) if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        """Finish any GIF, and end the child process."""
        self._batch.close()


class BatchedEnv(VectorEnv[Array, Array, Array]):
    """Many episodes in one child process. The step after an episode's last begins the next."""

    metadata: dict[str, Any] = {  # noqa: RUF012 (Gymnasium declares it so)
        "render_modes": RENDER_MODES,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        batch: Batch,
        render_mode: str | None,
        num_envs: int,
        observation_space: gymnasium.Space[Any],
        action_space: gymnasium.Space[Any],
    ) -> None:
        self._batch = batch
        batch.metadata["autoreset_mode"] = AutoresetMode.NEXT_STEP
        self.metadata = batch.metadata
        self.render_mode = render_mode
        self.num_envs = num_envs
        self.single_observation_space = observation_space
        self.single_action_space = action_space
        self.observation_space = batch_space(observation_space, num_envs)
        self.action_space = batch_space(action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Reset them all, or those in options["reset_mask"]. One seed gives environment i the seed + i."""
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(seed, int(seed) + self.num_envs)
        else:
            seeds = seed
        if np.shape(np.array(seeds, object)) != (self.num_envs,):
            raise ValueError(f"give one whole number as the seed, or a list of {self.num_envs}, not {seed!r}")
        mask = np.array((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise ValueError(f"reset_mask must be an array of {self.num_envs} booleans")
        info = self._batch.reset(seeds, self.np_random, mask)
        return info.pop("observation"), _with_masks(info, mask)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """Take an action in each environment."""
        info = self._batch.step(actions)
        outcome = info.pop("observation"), info.pop("reward"), info.pop("terminated"), info.pop("truncated")
        return *outcome, _with_masks(info, np.ones(self.num_envs, bool))

    def render(self) -> Any:
        """Return a picture of each environment in the mode "rgb_array". The window shows only the first."""
        if self.render_mode == "human":
            self._batch.show()
        return tuple(map(self._batch.picture, range(self.num_envs))) if self.render_mode == "rgb_array" else None

    def close_extras(self, **kwargs: Any) -> None:
        """Finish any GIF, and end the child process."""
        if hasattr(self, "_batch"):  # Gymnasium also closes one whose settings were refused
            self._batch.close()


def _with_masks(info: dict[str, Any], mask: NDArray[np.bool_]) -> dict[str, Any]:
    """Add Gymnasium's "_key" for each key, which says which environments have it."""
    return info | {"_" + key: mask.copy() for key in info}
