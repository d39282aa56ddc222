"""Finding the Pathlab program, and saying how it ended."""

import os
import shutil
from pathlib import Path

from pathlab._errors import PathlabError


def program() -> str:
    """Return the path of the program: ``$PATHLAB``, else the one inside the package, else the one on the PATH."""
    if named := os.environ.get("PATHLAB"):
        if found := shutil.which(named):
            return found
        raise PathlabError(f"$PATHLAB is {named!r}, which is not a program")
    if found := shutil.which("pathlab", path=Path(__file__).parent / "bin") or shutil.which("pathlab"):
        return found
    raise PathlabError("the pathlab program was not found; install this package with pip, or set $PATHLAB")


def ending(status: int, stderr: str) -> PathlabError:
    """Return the exception for a program that ended when it should not have."""
    how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
    return PathlabError(f"the pathlab program {how}\n{stderr}".strip())
