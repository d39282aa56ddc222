"""Robot-steps a second from Python, in the CPU time of Python and the server together: python benchmark.py [MAP]."""

import resource
import sys

import gymnasium

import pathlab  # noqa: F401 (it registers the environments)

ROBOTS = 3


def cpu_seconds() -> float:
    """Return the time of this process, and of its children that have ended."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def time_steps(steps: int, num_envs: int | None, **settings: object) -> float:
    """Return the time to make an environment, take random steps, and close it."""
    began = cpu_seconds()
    if num_envs is None:
        env = gymnasium.make("pathlab/Robots-v0", robots=ROBOTS, **settings)
    else:
        env = gymnasium.make_vec("pathlab/Robots-v0", num_envs, robots=ROBOTS, **settings)
    env.reset(seed=1)
    env.action_space.seed(1)
    actions = [env.action_space.sample() for _ in range(61)]
    for step in range(steps):
        _, _, terminated, truncated, _ = env.step(actions[step % len(actions)])
        if num_envs is None and (terminated or truncated):
            env.reset()
    env.close()
    return cpu_seconds() - began


def rate(steps: int, num_envs: int | None, **settings: object) -> float:
    """Return robot-steps a second, without the time that setting up takes."""
    seconds = time_steps(steps, num_envs, **settings) - time_steps(0, num_envs, **settings)
    return steps * ROBOTS * (num_envs or 1) / seconds


if __name__ == "__main__":
    world = sys.argv[1] if len(sys.argv) > 1 else "arena"
    for rays, fan, batches in ((9, 180, {None: 50_000, 256: 1500, 1024: 400}), (360, 360, {None: 10_000, 256: 60})):
        for num_envs, steps in batches.items():
            speed = rate(steps, num_envs, map=world, rays=rays, fan=fan)
            print(f"{rays:3} rays, {num_envs or 1:4} at a time: {speed:9,.0f} robot-steps a second")
