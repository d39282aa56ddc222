"""Keywords as the command line would spell them. The program checks them."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Setting: TypeAlias = str | float | os.PathLike[str] | Sequence[float] | NDArray[Any] | None
"""A setting's value. A sequence is a place, such as (3, 4). None leaves the default."""


def spell(settings: Mapping[str, Setting]) -> dict[str, str]:
    """Return the flags' names and texts. A name that Python reserves takes a trailing underscore, as in from_."""
    return {name.rstrip("_").replace("_", "-"): _text(value) for name, value in settings.items() if value is not None}


def _text(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, np.ndarray):
        return _text(value.tolist())
    if isinstance(value, tuple | list):
        return ",".join(map(_text, value))
    return str(value)
