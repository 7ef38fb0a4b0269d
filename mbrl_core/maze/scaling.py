"""Settings for mazes on which the paper's stop making sense.

The paper's values suit a route of about 100 steps: the horizon 1 / (1 - discount) is one trip, an
evaluation is ten trips, and a pit costs as much as wandering for ever. A longer maze keeps those
proportions. Its goal pays ten times the cost C of the route, so going there is worth at least
10 C / e - C = 2.7 C. A lesser goal pays half as much for each move that it is away, so it is
worth at most 5 C / e = 1.8 C, however near it is.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mbrl_core.maze.grid import GOAL, LESSER_GOAL, PENALTY, Grid
from mbrl_core.maze.limits import MAX_REWARD, MAX_TEST_STEPS
from mbrl_core.maze.maze import Maze, Rewards
from mbrl_core.maze.paths import distances, farthest_start, nearest, only_start, penalties_on_route
from mbrl_core.maze.settings import int_if_whole, with_settings

LONG_ROUTE = 150
LURE_LEAD = 48  # moves over which the paper's discount and costs take half of what G pays
MARGIN = 50  # for the bumps and slips that the estimate of a route's value leaves out
SCALED = ("discount", "test_steps", "rewards.goal", "rewards.lesser_goal", "rewards.pit")


class BestRoute(NamedTuple):
    """The way to a grid's best goal, from the start that is farthest from it."""

    moves: int
    penalties: int
    pays: bool  # whether, under the paper's values, it is better than wandering
    lesser_moves: int  # to the nearest lesser goal, or `moves` if none is nearer

    @property
    def suits_defaults(self) -> bool:
        return self.moves <= LONG_ROUTE and self.pays

    @property
    def has_lure(self) -> bool:
        return self.moves - self.lesser_moves > LURE_LEAD


def scale_settings(maze: Maze, stated: Collection[str] = (), *, allow_lures: bool = True) -> Maze:
    """The maze with the settings not `stated` scaled to its route, if that is long or costly.

    A lure is an F so near that it beats G. A file's author may want one, but a generated maze
    should have none, so without `allow_lures` it is a reason to scale as well.
    """
    unset = [key for key in SCALED if key not in stated]
    routes = [_best_route(grid) for grid in maze.grids] if unset else []
    if all(r.suits_defaults and (allow_lures or not r.has_lure) for r in routes):
        return maze
    values = {key: value for key, value in _scaled(maze, routes, stated).items() if key in unset}
    moves, penalties = max((route.moves, route.penalties) for route in routes)
    route = f"{moves:,} moves" + (f", {penalties:,} onto penalties" if penalties else "")
    settings = ", ".join(f"{key} = {value}" for key, value in values.items())
    notice = f"the route to the goal is {route}, so unset settings are scaled: {settings}"
    return replace(with_settings(maze, values), notices=(*maze.notices, notice))


def _best_route(grid: Grid) -> BestRoute:
    grid = only_start(grid, farthest_start(grid, GOAL if grid.mask(GOAL).any() else LESSER_GOAL))
    goal, lesser = nearest(grid, GOAL), nearest(grid, LESSER_GOAL)
    best = goal or lesser
    assert best is not None, "the reader lets no grid through without a way to a goal"
    on_penalty = penalties_on_route(grid, best)
    paper, slowdown = Rewards(), _slowdown(Maze.noise)
    weights = Maze.discount ** (slowdown * np.arange(len(on_penalty)))
    costs = slowdown * np.where(on_penalty, paper.penalty, paper.step)
    value = weights @ costs + weights[-1] * paper.goal
    return BestRoute(
        moves=len(on_penalty),
        penalties=int(on_penalty.sum()),
        pays=bool(value > paper.step / (1 - Maze.discount) + MARGIN),
        lesser_moves=min(int(distances(grid)[lesser or best]), len(on_penalty)),
    )


def _scaled(maze: Maze, routes: list[BestRoute], stated: Collection[str]) -> dict[str, float]:
    rewards, moves = maze.rewards, max(route.moves for route in routes)
    steps = max(moves * _slowdown(maze.noise), 100)
    has_penalties = any(grid.mask(PENALTY).any() for grid in maze.grids)
    slip = max(abs(rewards.bump), abs(rewards.penalty) * has_penalties)
    cost = steps * (abs(rewards.step) + maze.noise * slip / 2)
    cost += max(route.penalties for route in routes) * _slowdown(maze.noise) * abs(rewards.penalty)
    goal = rewards.goal if "rewards.goal" in stated else _round(10 * max(cost, steps))
    lesser_moves = min((r.lesser_moves for r in routes if r.lesser_moves < r.moves), default=moves)
    return {
        "discount": round(1 - _round(1 / steps), 12),
        "test_steps": min(_round(10 * steps), MAX_TEST_STEPS),
        "rewards.goal": goal,
        "rewards.lesser_goal": _round(goal / 2 * lesser_moves / moves),
        "rewards.pit": -_round(steps * max(abs(rewards.step), 1)),
    }


def _slowdown(noise: float) -> float:
    """Steps for each move of progress. Random moves cancel out, so only the rest make any."""
    return 1 / max(1 - noise, 0.05)


def _round(value: float) -> float:
    """To two significant digits."""
    return int_if_whole(min(float(f"{value:.2g}"), MAX_REWARD))
