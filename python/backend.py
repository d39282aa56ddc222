"""The build backend (PEP 517 and 660). Go builds the program and writes the wheel, as it does for a release."""

import shutil
import subprocess
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent


class UnsupportedOperation(Exception):
    """PEP 517's way to say that there is no source distribution."""


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    return _build("wheel", wheel_directory)


def build_editable(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    return _build("editable", wheel_directory)


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("the source is the whole repository; build a wheel from it")


def _build(command: str, folder: str) -> str:
    go = shutil.which("go")
    if go is None:
        raise SystemExit("Building Pathlab needs Go (https://go.dev/dl). A release's wheels do not.")
    if not (CHECKOUT / "go.mod").exists():
        raise SystemExit("Building Pathlab needs the whole repository, and not only its python folder.")
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([go, "run", "./internal/release", "-out", scratch, command], cwd=CHECKOUT, check=True)
        (wheel,) = Path(scratch).iterdir()
        shutil.move(wheel, Path(folder) / wheel.name)
    return wheel.name
