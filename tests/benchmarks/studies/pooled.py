"""`pooled` on mazes of many kinds, on mazes that change, and where its assumption fails."""

from dataclasses import replace
from statistics import fmean

from mbrl_core import Run, Schedule, generate_maze, load_world
from mbrl_core.maze.maze import Rewards
from mbrl_core.run.curve import LEVELS, steps_to
from tests.benchmarks.studies.doors import mean_recoveries
from tests.benchmarks.studies.tables import percent, print_head, print_row, thousands

FRESH = 70_000
"""The first seed. Nothing was tuned on these."""
RUNS = 10
GOAL_ONLY = Rewards(step=0, penalty=0, bump=0, goal=1, lesser_goal=0.5, pit=0)


def advance_to_levels(run, levels):
    """The steps to each level, with a miss counted as the whole budget."""
    while run.step < run.schedule.steps and not steps_to(run.curve, max(levels)):
        run.advance(run.schedule.every)
    return [steps_to(run.curve, level) or run.schedule.steps for level in levels]


def fresh(rows=50, columns=50, pits=0.0, **settings):
    seeds = range(FRESH, FRESH + RUNS)
    return [replace(generate_maze(rows, columns, seed, pits=pits), **settings) for seed in seeds]


def print_duel(title, mazes):
    means = []
    for method in ("pooled", "mbie"):
        runs = (Run(maze, method, seed) for seed, maze in enumerate(mazes, FRESH))
        means.append(map(fmean, zip(*(advance_to_levels(r, LEVELS) for r in runs), strict=True)))
    print_row(title, *(" / ".join(map(thousands, pair)) for pair in zip(*means, strict=True)))


def print_values(name, sources, budget):
    cells = []
    for method in ("pooled", "frequency"):
        schedule = Schedule(budget, budget // 10)
        runs = [Run(load_world(s), method, k, schedule, "value") for k, s in enumerate(sources)]
        for run in runs:
            run.advance(budget)
        cells += [percent(fmean(run.curve[k].share for run in runs)) for k in (0, -1)]
    print_row(name, f"{budget:,}", f"{cells[0]} / {cells[2]}", f"{cells[1]} / {cells[3]}")


def measure():
    print_head("mazes", "to 95%", "to 99%", "to 99.8%")
    print_duel("10x120", fresh(10, 120))
    print_duel("50x50, no noise", fresh(noise=0))
    print_duel("50x50, 30% noise", fresh(noise=0.3))
    print_duel("25x25", fresh(25, 25))
    print_duel("25x25, 6% pits", fresh(25, 25, pits=0.06))
    print_duel("25x25, only goals pay", fresh(25, 25, rewards=GOAL_ONLY))
    print_duel("25x25, discount 0.95", fresh(25, 25, discount=0.95))
    print_duel("25x25, discount 0.999", fresh(25, 25, discount=0.999))

    print_head("world", "steps", "after a tenth", "at the end")
    print_values("FrozenLake 8x8", ["gym:FrozenLake8x8-v1"] * RUNS, 100_000)
    for sizes in ("states=30,actions=4,branches=3", "states=50,actions=8,branches=10"):
        print_values(f"`garnet:{sizes}`", [f"garnet:{sizes},seed={k}" for k in range(RUNS)], 20_000)

    recoveries = mean_recoveries("pooled", range(FRESH, FRESH + 100))
    print_head(*recoveries)
    print_row(*(f"{steps:,.0f}" for steps in recoveries.values()))
    return ()
