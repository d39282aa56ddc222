"""The package, installed into a fresh environment outside the checkout, runs the README's example."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def repository(checkout, tmp_path_factory):
    """A git repository of the files as they are now, committed or not."""
    copy = tmp_path_factory.mktemp("repository")
    litter = shutil.ignore_patterns(".*", "dist", "bin", "__pycache__")
    shutil.copytree(checkout, copy, ignore=litter, dirs_exist_ok=True)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
        subprocess.run(git + command, cwd=copy, check=True)
    return copy


def release_wheel(repository, folder):
    platform = subprocess.check_output(["go", "env", "GOOS", "GOARCH"], text=True).split()
    line = ["go", "run", "./internal/release", "-out", folder, "-platforms", "/".join(platform), "dist"]
    subprocess.run(line, cwd=repository, check=True)
    return list(folder.glob("*.whl"))


def git_url(repository, _):
    return [f"git+{repository.as_uri()}#subdirectory=python"]


def editable(repository, _):
    return ["--editable", repository / "python"]


@pytest.mark.parametrize("source", [release_wheel, git_url, editable])
def test_the_first_example_runs(checkout, repository, source, tmp_path):
    plain = {name: value for name, value in os.environ.items() if name not in ("PATHLAB", "PYTHONPATH")}

    def run(*line):
        return subprocess.check_output(line, cwd=tmp_path, env=plain, text=True)

    run(sys.executable, "-m", "venv", "--without-pip", "fresh")
    python = tmp_path / "fresh/bin/python"
    # It borrows pip, NumPy and Gymnasium, so that the test needs no network.
    site = Path(run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip())
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    run(python, "-m", "pip", "install", "--no-index", "--no-cache-dir", *source(repository, tmp_path / "dist"))

    pages = (checkout / "README.md").read_text() + (checkout / "docs/python.md").read_text()
    example = re.search(r"```python\n(.*?)```", pages, re.DOTALL)[1]
    *printed, program = run(python, "-c", example + "import pathlab; print(pathlab.program())").splitlines()
    assert printed
    assert Path(program).is_relative_to(repository if source is editable else site)
