"""Your own controller, beside the built-in `follow` and a training run, on the same episodes.

python compare.py MAP [RUN] [--start=X,Y] [--goal=X,Y] [--movers N] [--episodes N]
"""

import argparse
import contextlib

import gymnasium
from controller import Controller  # put your own in its place

import pathlab

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("map", help="a built-in map, an image, or a ROS map's .yaml")
    parser.add_argument("run", nargs="?", help="the folder that `pathlab robots train --out` wrote")
    parser.add_argument("--start", default="auto")
    parser.add_argument("--goal", default="auto")
    parser.add_argument("--movers", type=int, default=4)
    parser.add_argument("--episodes", type=int, default=200)
    given = parser.parse_args()

    world = {"map": given.map, "start": given.start, "goal": given.goal, "movers": given.movers}
    with contextlib.closing(gymnasium.make("pathlab/Robots-v0", observe="route", **world).unwrapped) as env:
        controller = Controller(env.features, env.body)

    scores = {
        "yours": pathlab.evaluate(controller, observe="route", episodes=given.episodes, **world),
        "follow": pathlab.run("robots run", controller="follow", episodes=given.episodes, **world),
    }
    if given.run:
        scores["trained"] = pathlab.run("robots run", from_=given.run, episodes=given.episodes, **world)

    print("         clean success (95% interval)   arrivals   every pair in range   ticks")
    for name, score in scores.items():
        clean = f"{score['clean_success']:.1%} ({score['clean_low']:.1%} to {score['clean_high']:.1%})"
        print(f"{name:8} {clean:30} {score['arrivals']:8} {score['mean_in_range']:21.1%} {score['mean_ticks']:7.0f}")
