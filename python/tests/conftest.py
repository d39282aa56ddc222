import contextlib
import os
import shutil
import subprocess
from pathlib import Path

import gymnasium
import psutil
import pytest

import pathlab  # noqa: F401


@pytest.fixture(scope="session")
def checkout():
    return Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session", autouse=True)
def _program(checkout, tmp_path_factory):
    """Test the checkout's own program, unless $PATHLAB names another."""
    if "PATHLAB" not in os.environ:
        program = tmp_path_factory.mktemp("program") / "pathlab"
        subprocess.run(["go", "build", "-o", program, "."], cwd=checkout, check=True)
        os.environ["PATHLAB"] = str(program)
    os.environ.pop("DISPLAY", None)  # no test opens a window on the desktop


@pytest.fixture(autouse=True)
def _no_process_is_left():
    yield
    assert [child for child in psutil.Process().children() if child.name().startswith("pathlab")] == []


@pytest.fixture
def make():
    """Make "Grid" or "Robots", or with num_envs a batch of them, and close it after the test."""
    with contextlib.ExitStack() as stack:

        def make(name, **settings):
            maker = gymnasium.make_vec if "num_envs" in settings else gymnasium.make
            return stack.enter_context(contextlib.closing(maker(f"pathlab/{name}-v0", **settings)))

        yield make


@pytest.fixture
def display(monkeypatch):
    """An X server of the test's own."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        (pytest.fail if os.environ.get("PATHLAB_REQUIRE_TOOLS") else pytest.skip)("it needs Xvfb and xdotool")
    line = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        monkeypatch.setenv("DISPLAY", ":" + server.stdout.readline().strip())
        yield
        server.terminate()
