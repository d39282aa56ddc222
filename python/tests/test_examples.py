"""The examples and the docs' code run as they are printed."""

import gc
import re
import runpy
import sys

import pytest

import pathlab


@pytest.fixture
def run_example(checkout, capsys, monkeypatch):
    def run(name, *args):
        monkeypatch.setattr(sys, "argv", [name, *args])
        monkeypatch.syspath_prepend(checkout / "python/examples")
        runpy.run_path(checkout / "python/examples" / name, run_name="__main__")
        return [float(number) for number in re.findall(r"-?\d+\.\d+", capsys.readouterr().out)]

    return run


def test_the_controller_crosses_the_slalom(run_example):
    ours, follow, *_ = run_example("controller.py")
    assert min(ours, follow) > 0.8


def test_the_comparison_gives_what_the_commands_do(run_example, tmp_path):
    pathlab.run("robots train", map="slalom", iterations=5, out=tmp_path / "run")
    _, _, _, _, follow, _, _, _, trained, *_ = run_example("compare.py", "gap", str(tmp_path / "run"), "--episodes=10")
    task = {"map": "gap", "movers": 4, "episodes": 10}
    assert follow == pytest.approx(100 * pathlab.run("robots run", controller="follow", **task)["clean_success"])
    assert trained == pytest.approx(100 * pathlab.run("robots run", from_=tmp_path / "run", **task)["clean_success"])


def test_the_custom_reward_pays_for_progress_and_charges_for_a_wall(run_example):
    first, *_, last = run_example("custom_reward.py")
    assert first > 0 > last


def test_q_learning_finds_the_cheapest_path(run_example):
    learned, cheapest = run_example("q_learning.py")
    assert learned == cheapest


def test_the_code_in_the_docs_runs(checkout, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for page in ("python.md", "protocol.md"):
        blocks = re.findall(r"```python\n(.*?)```", (checkout / "docs" / page).read_text(), re.DOTALL)
        assert blocks
        exec("\n".join(blocks), {})
    gc.collect()
    assert (tmp_path / "run.gif").exists()
