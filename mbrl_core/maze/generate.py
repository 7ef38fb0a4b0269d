"""Random mazes like the paper's: S and G in opposite corners, and an F in each of the others."""

import re
from collections import deque

import numpy as np
from numpy.typing import NDArray

from mbrl_core.checks import whole_amount
from mbrl_core.errors import InputError
from mbrl_core.maze.grid import (
    FREE,
    GOAL,
    GOALS,
    LESSER_GOAL,
    PENALTY,
    PIT,
    START,
    SYMBOLS,
    WALL,
    Grid,
)
from mbrl_core.maze.limits import SHARE, check_size
from mbrl_core.maze.maze import Maze
from mbrl_core.maze.paths import PaddedGrid, cut_off_goals
from mbrl_core.maze.scaling import scale_settings
from mbrl_core.world import Cell

SMALLEST = 3

Mask = NDArray[np.bool_]


def parse_size(text: str) -> tuple[int, int]:
    """Rows and columns from "50" or "20x30"."""
    match = re.fullmatch(r"\s*([0-9]{1,18})\s*(?:[xX×]\s*([0-9]{1,18})\s*)?", text)
    if not match:
        raise InputError(f"a size is one number or ROWSxCOLS, as in 50 or 20x30, not {text!r}")
    return int(match[1]), int(match[2] or match[1])


def generate_maze(
    rows: int,
    columns: int,
    seed: int = 0,
    walls: float = 0.2,
    penalties: float = 0.2,
    pits: float = 0,
) -> Maze:
    """A maze with exactly these shares of walls, penalties and pits, to the nearest cell.

    Every goal can be reached without crossing another. Where the random draw cuts one off, the
    fewest walls and pits that are in the way move elsewhere.
    """
    shares = {"walls": walls, "penalties": penalties, "pits": pits}
    rows, columns = whole_amount("rows", rows), whole_amount("columns", columns)
    seed = whole_amount("the seed", seed)
    _check_request(rows, columns, shares)
    wall_count, penalty_count, pit_count = (round(s * rows * columns) for s in shares.values())
    obstacles = wall_count + pit_count
    markers = _corners(rows, columns)
    skeleton = _skeleton((rows, columns), markers)
    _check_room(skeleton, obstacles, "walls and pits" if pits else "walls", penalty_count)
    order = np.random.default_rng(seed).permutation(rows * columns)

    def scatter(keep_open: Mask) -> Grid:
        """Walls, then pits, on the first cells of `order` that may be; penalties on the last."""
        cells = np.full((rows, columns), ord(FREE), np.uint8)
        for cell, symbol in markers.items():
            cells[cell] = ord(symbol)
        flat = cells.reshape(-1)
        blocked = order[(flat[order] == ord(FREE)) & ~keep_open.flat[order]]
        flat[blocked[:wall_count]], flat[blocked[wall_count:obstacles]] = ord(WALL), ord(PIT)
        flat[order[flat[order] == ord(FREE)][::-1][:penalty_count]] = ord(PENALTY)
        return Grid(tuple(row.tobytes().decode() for row in cells))

    grid = scatter(np.zeros_like(skeleton))
    if cut_off_goals(grid).any():
        routes = _routes_through_fewest_walls(grid)
        grid = scatter(routes if (~routes).sum() >= obstacles else skeleton)
    return scale_settings(Maze(grid, maze_name(rows, columns, seed)), allow_lures=False)


def maze_name(rows: int, columns: int, seed: int) -> str:
    return f"random-{rows}x{columns}-{seed}"


def _check_request(rows: int, columns: int, shares: dict[str, float]) -> None:
    if min(rows, columns) < SMALLEST:
        raise InputError(f"a maze needs at least {SMALLEST} rows and columns, not {rows}x{columns}")
    check_size(rows, columns)
    for name, share in shares.items():
        SHARE.check(f"the share of {name}", share)


def _check_room(skeleton: Mask, walls: int, name: str, penalties: int) -> None:
    most_walls = int((~skeleton).sum())
    if walls > most_walls:
        raise InputError(
            f"{walls:,} {name} leave no way to every goal: at most {most_walls:,} fit, "
            f"a share of {most_walls * 1000 // skeleton.size / 1000}"
        )
    if walls + penalties > skeleton.size - 4:
        raise InputError(
            f"{walls:,} {name}, {penalties:,} penalties, the start and three goals "
            f"do not fit in {skeleton.size:,} cells"
        )


def _corners(rows: int, columns: int) -> dict[Cell, str]:
    """One cell in from the edges, as in the paper, where the grid is large enough."""
    top, left = int(rows > 6), int(columns > 6)
    bottom, right = rows - 1 - top, columns - 1 - left
    return {
        (bottom, left): START,
        (top, right): GOAL,
        (top, left): LESSER_GOAL,
        (bottom, right): LESSER_GOAL,
    }


def _skeleton(shape: tuple[int, int], markers: dict[Cell, str]) -> Mask:
    """The fewest cells that join the corners: an H, with its bar along the longer side."""
    (top, left), (bottom, right) = min(markers), max(markers)
    cells = np.zeros(shape, np.bool_)
    if bottom - top <= right - left:
        cells[top : bottom + 1, [left, right]] = cells[(top + bottom) // 2, left:right] = True
    else:
        cells[[top, bottom], left : right + 1] = cells[top:bottom, (left + right) // 2] = True
    return cells


def _routes_through_fewest_walls(grid: Grid) -> Mask:
    """The cells of a route to each goal, by 0-1 breadth-first search: walls and pits cost 1."""
    frame = PaddedGrid(grid)
    unseen, is_wall, is_goal = map(frame.flags, (SYMBOLS, WALL + PIT, GOALS))
    start = frame.index(grid.start)
    unseen[start] = False
    came_from = [0] * len(unseen)
    queue, waiting = deque([start]), deque[int]()
    while queue:
        index = queue.popleft()
        for neighbour in (index + move for move in frame.moves):
            if unseen[neighbour]:
                unseen[neighbour], came_from[neighbour] = False, index
                if not is_goal[neighbour]:
                    (waiting if is_wall[neighbour] else queue).append(neighbour)
        if not queue:  # all that lies behind so many walls is seen: go through one more
            queue, waiting = waiting, queue
    routes = np.zeros(frame.shape, np.bool_)
    for index in map(frame.index, grid.goals):
        while index:
            routes.flat[index], index = True, came_from[index]
    return routes[1:-1, 1:-1]
