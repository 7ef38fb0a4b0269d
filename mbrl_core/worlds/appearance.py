"""The statements of an MDP file that say how to show its world: names, marks and a layout."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import prod

import numpy as np

from mbrl_core.arrays import Ints
from mbrl_core.errors import InputError
from mbrl_core.maze.grid import MOVES, SYMBOLS
from mbrl_core.mdp.mdp import Geometry
from mbrl_core.world import NOTHING, Floorplan
from mbrl_core.worlds.table import END, TableWorld

_MARKS_IN_A_ROW = 1000
_FARTHEST = 2**31


def appearance_rows(world: TableWorld) -> Iterator[Sequence[object]]:
    if world.actions:
        yield "action_names", *world.actions
    for first in range(0, len(world.marks), _MARKS_IN_A_ROW):
        yield "marks", world.marks[first : first + _MARKS_IN_A_ROW]
    if world.grid:
        yield "grid", world.grid.rows, world.grid.columns, *np.ravel(world.grid.moves).tolist()
    if world.floorplan:
        cells, directions = world.floorplan
        alike = (directions == directions[0]).all()
        yield from (("layout", *row) for row in cells.tolist())
        yield from (("directions", *row) for row in directions[: 1 if alike else None].tolist())


def with_appearance(
    world: TableWorld, texts: Mapping[str, list[str]], rows: Mapping[str, list[list[float]]]
) -> TableWorld:
    """The world as `appearance_rows` described it."""
    n_states, n_actions = world.n_states, world.n_actions
    actions, marks = tuple(texts.get("action_names", ())), "".join(texts.get("marks", ()))
    _require(len(actions) in (0, n_actions), f"action_names must be {n_actions} names")
    fits = len(marks) in (0, n_states) and set(marks) <= {*SYMBOLS, END}
    _require(fits, f"marks must be one of {SYMBOLS}{END} for each of {n_states} states")
    plan = grid = None
    if "layout" in rows:
        ways = _matrix(rows, "directions", NOTHING, len(MOVES), n_actions)
        fits = ways.shape in ((1, n_actions), (n_states, n_actions))
        _require(fits, f"directions must be {n_actions} numbers, once or for each state")
        directions = np.broadcast_to(ways, (n_states, n_actions)).copy()
        plan = Floorplan(_matrix(rows, "layout", NOTHING, n_states), directions)
    if "grid" in rows:
        numbers = _matrix(rows, "grid", -_FARTHEST, _FARTHEST).ravel().tolist()
        size, offsets = numbers[:2], numbers[2:]
        fits = len(offsets) == 2 * n_actions and min(size) > 0 and prod(size) == n_states
        _require(fits, "grid must be the rows and columns, then each action's move down and right")
        moves = tuple(zip(offsets[::2], offsets[1::2], strict=True))
        grid = Geometry(size[0], size[1], moves)
    return replace(world, actions=actions, marks=marks, floorplan=plan, grid=grid)


def _matrix(
    rows: Mapping[str, list[list[float]]], key: str, low: int, end: int, width: int = 0
) -> Ints:
    """The rows under a key. Without any, one row of `width` that says nothing."""
    found = rows.get(key, [[NOTHING] * width])
    _require(
        len(set(map(len, found))) == 1 and bool(found[0]), f"the rows of {key} must have one length"
    )
    numbers = np.array(found, np.float64)
    whole = ((numbers >= low) & (numbers < end) & (numbers == np.floor(numbers))).all()
    _require(bool(whole), f"{key} must be whole numbers from {low} to {end - 1}")
    return numbers.astype(np.int64)


def _require(holds: bool, cause: str) -> None:
    if not holds:
        raise InputError(cause)
