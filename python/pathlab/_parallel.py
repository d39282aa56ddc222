"""Robots-v0 in PettingZoo's Parallel API."""

from typing import Any, TypeVar

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, flatten_space
from pettingzoo import ParallelEnv

from pathlab._robots import Floats, RobotsEnv
from pathlab._settings import Setting

T = TypeVar("T")
ByAgent = dict[str, T]

# The other arrays of an info have a row for each robot.
_SHARED = {"movers", "goal", "map_seed"}


class ParallelRobotsEnv(ParallelEnv):  # type: ignore[misc]
    """An agent for each robot, with its own row of the observation and its own reward. They all end together."""

    def __init__(self, render_mode: str | None = None, **settings: Setting) -> None:
        self._team = RobotsEnv(render_mode, **settings)
        self.render_mode = render_mode
        self.metadata = self._team.metadata
        self.metadata.update(name="pathlab_robots_v0", is_parallelizable=True)
        self.features = self._team.features
        self.body = self._team.body
        self.possible_agents = [f"robot_{i}" for i in range(self._team.robots)]
        self.agents: list[str] = []
        self.observation_spaces = self._rows(self._team.observation_space)
        self.action_spaces = self._rows(self._team.action_space)
        self.state_space = flatten_space(self._team.observation_space)
        self._state: Floats | None = None

    def _rows(self, space: Any) -> ByAgent[Box]:
        return {agent: Box(space.low[i], space.high[i]) for i, agent in enumerate(self.possible_agents)}

    def observation_space(self, agent: str) -> Box:
        """Return the space of one robot's features."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Box:
        """Return the space of one robot's speed and turn."""
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent[Floats], ByAgent[dict[str, Any]]]:
        """Begin the first episode of a seed, or with no seed the next one."""
        observation, info = self._team.reset(seed=seed, options=options)
        self.agents = list(self.possible_agents)
        return self._observe(observation), self._infos(info)

    def step(
        self, actions: ByAgent[Floats]
    ) -> tuple[ByAgent[Floats], ByAgent[float], ByAgent[bool], ByAgent[bool], ByAgent[dict[str, Any]]]:
        """Take an action for every agent."""
        agents = self.agents
        if not agents:
            raise ResetNeeded("no episode is under way; call reset before step")
        if actions.keys() != set(agents):
            raise ValueError(f"give an action for each of {agents}, not for {list(actions)}")
        for agent, action in actions.items():
            if np.shape(action) != (shape := self.action_spaces[agent].shape):
                raise ValueError(f"the action of {agent} must have the shape {shape}, not {np.shape(action)}")
        observation, _, terminated, truncated, info = self._team.step(np.array([actions[agent] for agent in agents]))
        if terminated or truncated:
            self.agents = []
        return (
            self._observe(observation),
            dict(zip(agents, info["rewards"].tolist(), strict=True)),
            dict.fromkeys(agents, terminated),
            dict.fromkeys(agents, truncated),
            self._infos(info),
        )

    def _observe(self, observation: Floats) -> ByAgent[Floats]:
        self._state = observation.flatten()
        return dict(zip(self.possible_agents, observation, strict=True))

    def _infos(self, info: dict[str, Any]) -> ByAgent[dict[str, Any]]:
        return {
            agent: {key: value if key in _SHARED else value[i] for key, value in info.items()}
            for i, agent in enumerate(self.possible_agents)
        }

    def state(self) -> Floats:
        """Return every robot's observation, end to end, for a centralised critic."""
        if self._state is None:
            raise ResetNeeded("call reset before state")
        return self._state.copy()

    def render(self) -> Any:
        """Return a picture in the mode "rgb_array"."""
        return self._team.render()

    def close(self) -> None:
        """Finish any GIF, and end the child process."""
        self._team.close()
