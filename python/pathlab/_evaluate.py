"""Scoring a policy as `pathlab robots run` scores its own controllers."""

import contextlib
import json
from collections.abc import Callable
from typing import Any

import gymnasium

from pathlab._robots import RobotsEnv
from pathlab._server import Operation
from pathlab._settings import Setting


class _Trial(RobotsEnv):
    """Robots-v0, in which each reset begins the next of the scored episodes."""

    _environment = "trial"

    def episodes(self) -> int:
        return int(self._batch.description["robots"]["episodes"])

    def figures(self) -> dict[str, Any]:
        return dict(json.loads(self._batch.server.request(Operation.SCORE).tobytes()))


def evaluate(
    policy: Callable[[Any], Any],
    *,
    wrapper: Callable[[RobotsEnv], gymnasium.Env[Any, Any]] | None = None,
    render_mode: str | None = None,
    **settings: Setting,
) -> dict[str, Any]:
    """Return a policy's figures over the very episodes that `pathlab robots run` scores with these settings.

    The policy takes an observation of Robots-v0 and returns an action. If it has a method `reset`, that is called
    before each episode. A wrapper can change what the policy sees and gives, but not how it is scored.
    """
    with contextlib.closing(_Trial(render_mode, **settings)) as trial:
        env = trial if wrapper is None else wrapper(trial)
        try:
            for _ in range(trial.episodes()):
                _play(env, policy)
            return trial.figures()
        finally:
            env.close()


def _play(env: gymnasium.Env[Any, Any], policy: Callable[[Any], Any]) -> None:
    observation, _ = env.reset()
    if hasattr(policy, "reset"):
        policy.reset()
    ended = False
    while not ended:
        observation, _, terminated, truncated, _ = env.step(policy(observation))
        ended = terminated or truncated
