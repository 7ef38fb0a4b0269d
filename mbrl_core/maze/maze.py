"""A maze: a grid of symbols, its settings, and the grids that replace it later."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mbrl_core.arrays import Ints
from mbrl_core.errors import InputError
from mbrl_core.maze.dynamics import maze_mdp, score_agrees_with_value
from mbrl_core.maze.grid import ACTIONS, MOVES, WALL, Grid, cell_text, policy_rows
from mbrl_core.maze.limits import REWARD, SETTINGS, STEP, check_size
from mbrl_core.mdp.grid_mdp import GridMDP
from mbrl_core.mdp.mdp import Geometry
from mbrl_core.world import EVALUATIONS, Cell, Floorplan, World

GRIDS_TO_JUDGE = 32
"""Of a maze with more grids, this many, evenly spaced, decide its usual measure."""


@dataclass(frozen=True)
class Rewards:
    """What entering each kind of cell pays, and a bump into a wall. Defaults are the paper's."""

    step: float = -1
    penalty: float = -10
    bump: float = -2
    goal: float = 1000
    lesser_goal: float = 500
    pit: float = -100

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            REWARD.check(f"rewards.{name}", value)


def to_one_digit(count: int) -> int:
    """Rounded as usual schedules are: 1,960 becomes 2,000."""
    return int(float(f"{count:.0e}"))


class Change(NamedTuple):
    """A grid that is in force once `step` learning steps have been made."""

    step: int
    grid: Grid


def check_change(before: Change, change: Change) -> None:
    """A later grid comes after the one before it, and has its size."""
    STEP.check("the step of a later grid", change.step)
    if change.step <= before.step:
        raise InputError(f"step {change.step} must come after step {before.step}")
    if change.grid.shape != before.grid.shape:
        sizes = ["{} x {}".format(*grid.shape) for grid in (change.grid, before.grid)]
        raise InputError(f"the grid of step {change.step} is {sizes[0]}, not {sizes[1]} as before")


@dataclass(frozen=True)
class Maze(World):
    """Everything that defines a learning problem. Defaults are the paper's."""

    grid: Grid
    name: str = "maze"
    noise: float = 0.1
    discount: float = 0.99
    test_steps: int = 1000
    rewards: Rewards = Rewards()
    changes: tuple[Change, ...] = ()
    notices: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        for name, allowed in SETTINGS.items():
            allowed.check(name, getattr(self, name))
        check_size(*self.grid.shape, grids=len(self.grids))
        for grid in self.grids:
            _ = grid.start  # raises unless there is one
        for before, change in pairwise([Change(0, self.grid), *self.changes]):
            check_change(before, change)

    @property
    def grids(self) -> list[Grid]:
        """The first grid and the later ones."""
        return [self.grid, *(grid for _, grid in self.changes)]

    @cached_property
    def change_steps(self) -> tuple[int, ...]:
        return tuple(change.step for change in self.changes)

    def grid_at(self, step: int) -> Grid:
        """The grid in force after `step` learning steps."""
        past = bisect_right(self.change_steps, step)
        return self.changes[past - 1].grid if past else self.grid

    def at(self, step: int) -> "Maze":
        return replace(self, grid=self.grid_at(step), changes=()) if self.changes else self

    @property
    def mdp(self) -> GridMDP:
        return maze_mdp(self.at(0))

    @cached_property
    def usual_measure(self) -> str:
        steps = (0, *self.change_steps)
        stages = map(self.at, steps[:: ceil(len(steps) / GRIDS_TO_JUDGE)])
        return "score" if all(map(score_agrees_with_value, stages)) else "value"

    @property
    def usual_schedule(self) -> tuple[int, int]:
        """About one step for each open cell between evaluations, and time to meet every change."""
        open_cells = int((~self.grid.mask(WALL)).sum())
        every = max(10, to_one_digit(open_cells))
        last_change = max(self.change_steps, default=0)
        return every * max(EVALUATIONS, ceil(2 * last_change / every)), every

    @property
    def action_names(self) -> tuple[str, ...]:
        return ACTIONS

    @property
    def symbols(self) -> NDArray[np.uint8]:
        return self.grid.codes.ravel()

    @property
    def geometry(self) -> Geometry:
        return Geometry(*self.grid.shape, MOVES)

    @property
    def layout(self) -> Floorplan:
        directions = np.broadcast_to(np.arange(len(MOVES)), (self.n_states, len(MOVES)))
        return Floorplan(np.arange(self.n_states).reshape(self.grid.shape), directions)

    def cell(self, state: int) -> Cell:
        return self.grid.cell(state)

    def state_name(self, state: int) -> str:
        return cell_text(self.cell(state))

    def policy_text(self, policy: Ints) -> list[str]:
        return policy_rows(self.grid, policy)
