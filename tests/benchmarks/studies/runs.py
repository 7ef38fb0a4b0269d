"""How the studies of docs/results.md get their learning curves."""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import cache, lru_cache
from statistics import fmean

from mbrl_core import Run, Schedule, generate_maze
from mbrl_core.run.curve import LEVELS, steps_to
from mbrl_core.worlds.opening import load_world

FIRST_SEED = 5000
"""Of the runs and the mazes that are reported. The search uses smaller ones."""


def in_parallel(function, items):
    """A map over all cores, or over $JOBS of them."""
    with ProcessPoolExecutor(int(os.environ.get("JOBS", 0)) or None) as pool:
        yield from pool.map(function, items)


@lru_cache(maxsize=64)
def world_of(name, seed):
    """A name such as `50x50`, or one that ends in `seed=`, is another world for each seed."""
    if name[0].isdigit():
        return generate_maze(*map(int, name.split("x")), seed)
    return load_world(f"{name}{seed}") if name.endswith("seed=") else _fixed_world(name)


_fixed_world = cache(load_world)


@cache
def curve_of(method, name, seed, steps=None, every=None):
    world = world_of(name, seed)
    run = Run(world, method, seed, Schedule.for_world(world, steps, every))
    run.advance(run.schedule.steps)
    return run.curve


def curves_of(method, name, runs, steps=None, every=None):
    return [curve_of(method, name, FIRST_SEED + k, steps, every) for k in range(runs)]


def steps_needed(curve, levels=LEVELS):
    """The mean of the steps to 95, 99 and 99.8%, with a miss counted as the whole budget."""
    return fmean(steps_to(curve, level) or curve[-1].step for level in levels)


def final_share(curve):
    return curve[-1].share


def regret_share(curve):
    """The regret as a share of the most reward that was to be had."""
    last = curve[-1]
    return last.regret / abs(last.regret + last.reward)
