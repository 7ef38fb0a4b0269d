"""Editing a maze. An edit is a later grid, so it is replayed and saved like any other."""

from dataclasses import replace

from mbrl_core.errors import InputError
from mbrl_core.maze.grid import GOALS, START, SYMBOLS, Grid, cell_text
from mbrl_core.maze.maze import Change, Maze
from mbrl_core.maze.paths import only_start, stranded_start
from mbrl_core.world import Cell


def edit_maze(maze: Maze, step: int, cell: Cell, symbol: str) -> Maze:
    """The maze in which `cell` holds `symbol` from `step` on, until the next later grid.

    Edits at one step make one grid, and at step 0 that is the first grid. Placing a start moves
    the start of a grid that has one, and adds to those of a grid that has several.
    """
    if step < 0:
        raise InputError(f"the step of an edit must be at least 0, not {step}")
    grid = _edit_grid(maze.grid_at(step), cell, symbol)
    grids = {0: maze.grid, **dict(maze.changes), step: grid}
    if step > 0 and grid == maze.grid_at(step - 1):
        del grids[step]
    first = grids.pop(0)
    return replace(maze, grid=first, changes=tuple(Change(s, grids[s]) for s in sorted(grids)))


def _edit_grid(grid: Grid, cell: Cell, symbol: str) -> Grid:
    if symbol not in tuple(SYMBOLS):
        raise InputError(f"{symbol!r} is not one of the symbols {' '.join(SYMBOLS)}")
    if cell not in grid:
        raise InputError(f"{cell_text(cell)} is outside the grid")
    moves_start = symbol == START and grid.mask(START).sum() == 1
    edited = only_start(grid, cell) if moves_start else grid.with_cell(cell, symbol)
    if not edited.mask(START).any():
        raise InputError("that would remove the start: place it somewhere else first")
    if not edited.mask(GOALS).any():
        raise InputError("that would remove the only goal: place another one first")
    if stranded_start(edited) is not None:
        raise InputError("that would cut off every goal from a start")
    return edited
