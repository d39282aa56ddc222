"""Pathlab as a simulator for your own controllers and learners.

Importing the package registers ``pathlab/Grid-v0`` and ``pathlab/Robots-v0`` with Gymnasium. Every rule of the
world is in the Pathlab program, which each environment runs as a child process. Keywords are the settings' names,
with ``_`` for ``-``.
"""

from typing import TYPE_CHECKING

import gymnasium

from pathlab._commands import run
from pathlab._errors import PathlabError
from pathlab._evaluate import evaluate
from pathlab._grid import GridEnv, GridVectorEnv
from pathlab._program import program
from pathlab._robots import Body, RobotsEnv, RobotsVectorEnv
from pathlab._settings import Setting

if TYPE_CHECKING:
    from pathlab._parallel import ParallelRobotsEnv

__all__ = [
    "Body",
    "GridEnv",
    "GridVectorEnv",
    "PathlabError",
    "RobotsEnv",
    "RobotsVectorEnv",
    "evaluate",
    "parallel_env",
    "program",
    "run",
]

gymnasium.register("pathlab/Grid-v0", "pathlab:GridEnv", vector_entry_point="pathlab:GridVectorEnv")
gymnasium.register("pathlab/Robots-v0", "pathlab:RobotsEnv", vector_entry_point="pathlab:RobotsVectorEnv")


def parallel_env(render_mode: str | None = None, **settings: Setting) -> "ParallelRobotsEnv":
    """Return Robots-v0 in PettingZoo's Parallel API, with an agent for each robot. Only this needs PettingZoo."""
    try:
        from pathlab._parallel import ParallelRobotsEnv
    except ModuleNotFoundError as error:
        if error.name == "pettingzoo":
            raise ModuleNotFoundError("parallel_env needs PettingZoo: pip install pettingzoo") from error
        raise
    return ParallelRobotsEnv(render_mode, **settings)
