"""The worlds are Pathlab's own."""

import csv
import json
import subprocess

import gymnasium
import numpy as np
import pytest
from controller import Controller

import pathlab


def test_a_seed_and_actions_give_the_trajectory_of_the_go_libraries(make, checkout, tmp_path):
    random = np.random.default_rng(1)
    moves = random.integers(8, size=60).tolist()
    drives = random.uniform(-0.5, 1, (300, 3, 2)).astype(np.float32)
    given = json.dumps({"Seed": 42, "Grid": moves, "Robots": drives.tolist()})
    line = ["go", "run", "./python/tests/testdata/trajectory"]
    go = json.loads(subprocess.check_output(line, cwd=checkout, input=given, text=True))

    (tmp_path / "open.map").write_text("type octile\nheight 30\nwidth 30\nmap\n" + ("." * 30 + "\n") * 30)
    slips = {"stochastic": True, "beta": 0.5, "action_bias": 1}
    env = make("Grid", map=tmp_path / "open.map", moves=8, start=(1, 1), goal=(28, 28), **slips)
    env.reset(seed=42)
    assert [env.step(move)[:2] for move in moves] == [(step["State"], step["Reward"]) for step in go["Grid"]]

    env = make("Robots", start=(80, 150), goal=(700, 150), noise=0.1, movers=4)
    env.reset(seed=42)
    for action, step in zip(drives, go["Robots"], strict=True):
        observation, _, _, _, info = env.step(action)
        assert np.array_equal(observation.ravel(), np.float32(step["Observation"]))
        assert np.array_equal(info["rewards"], np.float32(step["Rewards"]))
        assert info["poses"].tolist() == step["Poses"]


def value_iteration(model):
    values = dict.fromkeys(model, -1e4)
    change = 1
    while change > 1e-10:
        change = 0
        for state, actions in model.items():
            best = max(
                sum(chance * (reward + (0 if end else values[to])) for chance, to, reward, end in outcomes)
                for outcomes in actions.values()
            )
            change = max(change, best - values[state])
            values[state] = max(best, values[state])
    return values


@pytest.mark.parametrize(
    "world", [{"size": "24x16", "seed": 4}, {"size": "20x20", "moves": 8}, {"map": "maze", "size": "21x21"}]
)
def test_value_iteration_finds_the_cost_that_plan_gives(make, world):
    env = make("Grid", **world)
    model = env.unwrapped.P
    values = value_iteration(model)
    state, info = env.reset(seed=0)
    planned = pathlab.run("plan", **world)
    assert info["position"].tolist() == planned["path"][0]
    assert 100 - values[state] == pytest.approx(planned["cost"])

    def worth(outcomes):
        ((_, to, reward, end),) = outcomes
        return reward + (0 if end else values[to])

    earned, arrived = 0, False
    while not arrived:
        state, reward, arrived, _, info = env.step(int(np.argmax([worth(o) for o in model[state].values()])))
        earned += reward
    assert 100 - earned == pytest.approx(planned["cost"])
    assert info["position"].tolist() == planned["path"][-1]


def test_value_iteration_with_slips_finds_the_cost_that_learn_gives(make):
    world = {"size": "12x9", "stochastic": True}
    env = make("Grid", **world)
    value = value_iteration(env.unwrapped.P)[env.reset()[0]]
    assert 100 - value == pytest.approx(pathlab.run("learn", **world)["optimal_policy_cost"])


def test_the_grids_actions_and_observations(make):
    env = make("Grid", map="open", size="9x7", start=(4, 3), goal=(1, 1), moves=8)
    for action, (x, y) in enumerate([(5, 3), (4, 4), (3, 3), (4, 2), (5, 4), (3, 4), (3, 2), (5, 2)]):
        env.reset()
        observation, _, _, _, info = env.step(action)
        assert (observation, info["position"].tolist()) == (y * 9 + x, [x, y])


def test_the_reward_is_the_teams_mean_of_its_terms(make):
    env = make("Robots", map="slalom")
    env.reset(seed=1)
    contacts = 0
    for _ in range(60):
        _, reward, _, _, info = env.step([[1, 0]] * 3)
        terms = sum(value for key, value in info.items() if key.startswith("reward_"))
        assert terms == pytest.approx(info["rewards"], abs=1e-5)
        assert reward == pytest.approx(info["rewards"].mean(), abs=1e-6)
        assert np.array_equal(info["contacts"], info["reward_contact"] != 0)
        contacts += info["contacts"].sum()
    assert contacts > 0


@pytest.mark.parametrize("scale", [{}, {"resolution": 0.02, "origin": (10, 20, 0.5)}])
def test_poses_rays_and_the_goal_are_in_one_frame(make, scale):
    env = make(
        "Robots", robots=1, movers=30, map="empty", rays=90, fan=360, range=300 * scale.get("resolution", 1), **scale
    )
    body, features = env.unwrapped.body, env.unwrapped.features
    observation, info = env.reset(seed=3)
    assert body.unit == ("m" if scale else "px")
    x, y, heading = info["poses"][0]
    ends = x + 1j * y + info["ranges"][0] * np.exp(1j * (heading + np.array(body.ray_angles)))
    to_movers = abs(ends[:, None] - info["movers"][:, :2] @ [1, 1j])
    assert np.isclose(to_movers, body.radius, rtol=1e-4).any(axis=1).sum() >= 3
    bearing = np.angle(info["goal"] @ [1, 1j] - (x + 1j * y)) - heading
    assert observation[0, features.index("goal_aside")] == pytest.approx(np.sin(bearing) * np.sign(body.turn_rate))


@pytest.mark.parametrize("scale", [{}, {"resolution": 0.014}])
def test_evaluate_plays_the_episodes_of_robots_run(scale, tmp_path):
    world = {"map": "course", "maps": 3, "episodes": 7, "seed": 5, "max_ticks": 4, **scale}
    theirs = pathlab.run("robots run", log=tmp_path / "log.csv", **world)
    with open(tmp_path / "log.csv") as log:
        rows = [row for row in csv.DictReader(log) if row["tick"] == "0" and row["episode"] != "0"]
    starts = []

    class Starts(gymnasium.Wrapper):
        def reset(self, **kwargs):
            self.env.reset(**kwargs)  # a second reset skips nothing
            observation, info = self.env.reset(**kwargs)
            starts.extend([info["map_seed"], *pose] for pose in info["poses"])
            return observation, info

    ours = pathlab.evaluate(lambda _: np.zeros((3, 2)), wrapper=Starts, **world)
    logged = [[float(row[column]) for column in ("map_seed", "x", "y", "heading")] for row in rows]
    np.testing.assert_allclose(starts, logged, atol=1e-4)
    assert ours.pop("episodes") == 7
    assert ours.keys() <= theirs.keys()
    for figure in ("unit", "clean_success", "clean_high", "arrivals", "mean_ticks", "mean_arrival_ticks"):
        assert ours[figure] == theirs[figure]


def test_evaluate_counts_what_happened(make):
    env = make("Robots", observe="route").unwrapped
    episodes = []

    class Counting(Controller):
        def reset(self):
            episodes.append({"ticks": 0, "contacts": 0})

    class Watch(gymnasium.Wrapper):
        def step(self, action):
            outcome = self.env.step(action)
            episodes[-1]["ticks"] += 1
            episodes[-1]["contacts"] += outcome[4]["contacts"].sum()
            episodes[-1]["arrived"] = outcome[2]
            return outcome

    policy = Counting(env.features, env.body)
    figures = pathlab.evaluate(policy, wrapper=Watch, observe="route", episodes=12, movers=8)
    assert figures["arrivals"] == sum(e["arrived"] for e in episodes) > 0
    assert figures["clean_success"] == np.mean([e["arrived"] and not e["contacts"] for e in episodes])
    assert figures["mean_ticks"] == pytest.approx(np.mean([e["ticks"] for e in episodes]))


def test_evaluate_refuses_episodes_that_were_cut_short():
    with pytest.raises(ValueError, match="only 0 of the trial's 2 episodes"):
        pathlab.evaluate(lambda _: np.zeros((3, 2)), wrapper=lambda e: gymnasium.wrappers.TimeLimit(e, 3), episodes=2)


def test_a_setup_file_lies_beneath_the_keywords(make, tmp_path):
    (tmp_path / "team.toml").write_text('mode = "robots"\nrobots = 5\nrays = 4\ngain = 3\n')
    assert make("Robots", config=tmp_path / "team.toml", robots=2).reset()[1]["ranges"].shape == (2, 4)


def test_run_returns_any_commands_result():
    line = [pathlab.program(), "swarm", "--agents", "5", "--map-seed", "3", "--json"]
    printed = json.loads(subprocess.check_output(line))
    assert pathlab.run("swarm", agents=5, map_seed=3) | {"seconds": 0} == printed | {"seconds": 0}
    assert pathlab.run("robots run", max_ticks=1)["status"] == "timeout"
