"""An open environment of the server, as arrays. The Gymnasium classes are views of it."""

import json
import math
import os
import struct
import sys
import time
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathlab._server import PROTOCOL, Operation, Server
from pathlab._settings import Setting, spell

RENDER_MODES = ["human", "rgb_array"]

_KEEP, _NEXT, _RESEED = range(3)


class Batch:
    """Episodes that step together. With no size it is one episode, and its arrays lack the batch's axis."""

    def __init__(
        self,
        environment: str,
        settings: Mapping[str, Setting],
        render_mode: str | None,
        size: int | None = None,
        step_limit: int | None = None,
    ) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode is 'human', 'rgb_array' or None, not {render_mode!r}")
        request = {
            "protocol": PROTOCOL,
            "environment": environment,
            "settings": spell(settings),
            "batch": 1 if size is None else size,
            "autoreset": size is not None,
            "step_limit": step_limit or 0,
            "watched": render_mode is not None,
        }
        body = json.dumps(request, default=int).encode()
        self.server = Server()
        try:
            self.description: dict[str, Any] = json.loads(self.server.request(Operation.OPEN, body).tobytes())
            for note in self.description.get("notes", ()):
                warnings.warn(note, stacklevel=2)
        except BaseException:
            self.server.stop()
            raise
        first_axis = 1 if size is None else 0
        state = self.description["state"]
        self._names = [array["name"] for array in state["arrays"]]
        self._state = _record(state, first_axis)
        self._action = _record(self.description["action"], first_axis)["action"]
        self.server.widen(state["size"])

        self.metadata: dict[str, Any] = {
            "render_modes": [mode for mode in RENDER_MODES if mode != "human" or _has_display()],
            "render_fps": 1 / self.description["step_seconds"],
        }
        self._human = render_mode == "human"
        self._shown_at = -math.inf
        self._seeded = False

    def reset(
        self, seeds: Sequence[int | None], random: np.random.Generator, mask: NDArray[np.bool_] | None = None
    ) -> dict[str, Any]:
        """Begin the next episode of each place's seed, or the first of a new seed. A first seed left out is random."""
        if not self._seeded:
            seeds = [int(random.integers(1 << 63)) if seed is None else seed for seed in seeds]
        for seed in seeds:
            if seed is not None and not (isinstance(seed, int | np.integer) and 0 <= seed < 1 << 64):
                raise ValueError(f"a seed is a whole number from 0 to 2**64 - 1, not {seed!r}")
        orders = np.array([_NEXT if seed is None else _RESEED for seed in seeds], np.uint8)
        if mask is not None:
            orders[~mask] = _KEEP
        body = np.array([int(seed or 0) for seed in seeds], "<u8").tobytes() + orders.tobytes()
        state = self._advance(Operation.RESET, body)
        self._seeded = True
        del state["reward"], state["terminated"], state["truncated"]
        return state

    def step(self, action: object) -> dict[str, Any]:
        """Take an action for each episode, and return every array of the state by name."""
        given = np.asarray(action)
        wanted = self._action
        if given.shape != wanted.shape:
            raise ValueError(f"the action must have the shape {wanted.shape}, not {given.shape}")
        whole = wanted.base.kind == "i"
        if given.dtype.kind not in ("iu" if whole else "iuf"):
            raise ValueError(f"the action must be of {'whole' if whole else 'real'} numbers, not {given.dtype}")
        return self._advance(Operation.STEP, given.astype(wanted.base, copy=False).tobytes())

    def _advance(self, operation: Operation, body: bytes) -> dict[str, Any]:
        reply = self.server.request(operation, body)
        if self._human:
            self.show()
        return dict(zip(self._names, reply.view(self._state).item(), strict=True))

    def show(self) -> None:
        """Put the first episode in the window, no sooner than metadata["render_fps"] allows."""
        time.sleep(max(0, self._shown_at + 1 / self.metadata["render_fps"] - time.monotonic()))
        self._shown_at = time.monotonic()
        self.server.request(Operation.SHOW, struct.pack("<I", 0))

    def picture(self, place: int) -> NDArray[np.uint8]:
        """Return an episode's picture, as rows of red, green and blue."""
        return self.server.request(Operation.RENDER, struct.pack("<I", place)).reshape(self.description["picture"])

    def close(self) -> None:
        """Finish any GIF, and end the process."""
        try:
            if self.server.usable and self.server.process.poll() is None:
                self.server.request(Operation.FINISH)
        finally:
            self.server.stop()


def _record(layout: Mapping[str, Any], first_axis: int) -> np.dtype[np.void]:
    """Return a message's layout as one NumPy record, so that one call splits it into arrays."""
    arrays = layout["arrays"]
    return np.dtype(
        {
            "names": [array["name"] for array in arrays],
            "formats": [
                np.dtype((np.dtype(array["type"]).newbyteorder("<"), tuple(array["shape"][first_axis:])))
                for array in arrays
            ],
            "offsets": [array["offset"] for array in arrays],
            "itemsize": layout["size"],
        }
    )


def _has_display() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY"))
