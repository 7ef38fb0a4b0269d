"""Giving a grid starts and goals that they can reach: the file's, the user's, or a choice."""

import re

import numpy as np

from mbrl_core.errors import InputError
from mbrl_core.maze.grid import GOAL, GOALS, START, WALL, Grid, cell_text
from mbrl_core.maze.paths import cut_off_goals, far_apart_pair, farthest, stranded_start
from mbrl_core.maze.reading.meanings import MEANINGS
from mbrl_core.maze.reading.parsing import Draft
from mbrl_core.world import Cell


def parse_cell(what: str, cell: str | Cell | None) -> Cell | None:
    if cell is None:
        return None
    text = ",".join(map(str, cell)) if isinstance(cell, tuple | list | np.ndarray) else str(cell)
    match = re.fullmatch(r"[\s(\[]*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})[\s)\]]*", text)
    if not match:
        raise InputError(f"the {what} must be ROW,COLUMN, counted from 0, not {cell!r}")
    return int(match[1]), int(match[2])


def place_markers(
    drafts: list[Draft], start: Cell | None, goal: Cell | None
) -> tuple[list[Grid], list[str]]:
    """Each draft's finished grid, and notices. A given or chosen cell holds in every grid."""
    if start is not None and start == goal:
        raise InputError("the start and the goal must be different cells")
    chosen = _choose(_marked(drafts[0], start, goal))
    notices = [_chosen_notice(chosen)] if chosen else []
    grids = []
    for draft in drafts:
        grid = _marked(draft, start, goal)
        for symbol, cell in chosen.items():
            if not grid.mask(START if symbol == START else GOALS).any():
                grid = _put(draft, grid, cell, symbol)
        notices += _check_goals(draft, grid)
        grids.append(grid)
    return grids, notices


def _marked(draft: Draft, start: Cell | None, goal: Cell | None) -> Grid:
    """The grid with the user's start and goal in place of the file's."""
    grid = draft.grid
    if start is not None or goal is not None:
        grid = grid.without(("" if start is None else START) + ("" if goal is None else GOALS))
    for symbol, cell in ((START, start), (GOAL, goal)):
        if cell is not None:
            grid = _put(draft, grid, cell, symbol)
    return grid


def _put(draft: Draft, grid: Grid, cell: Cell, symbol: str) -> Grid:
    what = f"the {MEANINGS[symbol]} {cell_text(cell)}"
    if cell not in grid:
        last = cell_text((grid.shape[0] - 1, grid.shape[1] - 1))
        raise InputError(f"{what} is outside the grid, which runs from 0,0 to {last}")
    if taken := {WALL: "a wall", START: "the start", GOAL: "a goal"}.get(grid[cell]):
        raise draft.error_at(cell, f"{what} is on {taken}")
    return grid.with_cell(cell, symbol)


def _choose(grid: Grid) -> dict[str, Cell]:
    """A start or a goal far from the other, or both, for a grid that lacks them."""
    has_start, has_goal = grid.mask(START).any(), grid.mask(GOALS).any()
    if has_start and has_goal:
        return {}
    if not has_start and not has_goal:
        if pair := far_apart_pair(grid):
            return {START: pair[0], GOAL: pair[1]}
    elif cell := farthest(grid, grid.find(START if has_start else GOALS)):
        return {GOAL if has_start else START: cell}
    raise InputError("there are no two connected open cells for a start and a goal")


def _chosen_notice(chosen: dict[str, Cell]) -> str:
    names = " or ".join(MEANINGS[symbol] for symbol in chosen)
    options = " ".join(f"--{MEANINGS[symbol]} {cell_text(cell)}" for symbol, cell in chosen.items())
    return f"no {names} is marked, so chose {options}"


def _check_goals(draft: Draft, grid: Grid) -> list[str]:
    for name, symbols in (("start", START), ("goal", GOALS)):
        if not grid.mask(symbols).any():
            raise draft.error_at((0, 0), f"this grid has no {name}, though the first has one")
    if (start := stranded_start(grid)) is not None:
        place = start if grid.mask(START).sum() > 1 else grid.goals[0]
        raise draft.error_at(place, f"no goal can be reached from the start {cell_text(start)}")
    cut_off = np.flatnonzero(cut_off_goals(grid))
    if len(cut_off) == 0:
        return []
    goal = grid.cell(cut_off[0])
    more = f" and {len(cut_off) - 1:,} more" if len(cut_off) > 1 else ""
    cause = f"the goal {cell_text(goal)}{more} cannot be reached past walls, pits or other goals"
    return [str(draft.error_at(goal, cause))]
