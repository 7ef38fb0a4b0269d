"""The benchmarks on which work on exploration is judged. docs/worlds.md names their authors."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import Any

import numpy as np

from mbrl_core.maze.grid import ACTIONS, MOVES
from mbrl_core.mdp.mdp import Geometry
from mbrl_core.world import NOTHING, Cell, Floorplan
from mbrl_core.worlds.table import TableWorld
from mbrl_core.worlds.transitions import check_size

NORTH, EAST, SOUTH, WEST = range(4)
LEFT, RIGHT = range(2)

Rows = Iterable[tuple[int, int, int, float, float]]
"""State, action, next state, probability and reward."""


def riverswim(length: int = 6) -> TableWorld:
    """Strehl and Littman's: 5 for resting at the mouth, and 10,000 for staying at the source."""
    last = length - 1
    ends = [(0, RIGHT, 0, 0.7, 0), (0, RIGHT, 1, 0.3, 0)]
    ends += [(last, RIGHT, last - 1, 0.7, 0), (last, RIGHT, last, 0.3, 10_000)]
    start = np.isin(np.arange(length), [1, 2]) / 2
    return _river(length, 5, (0.1, 0.6, 0.3), ends, start=start, steps=5_000)


def riverswim_osband(length: int = 6) -> TableWorld:
    """Osband's: the current is weaker, and the rewards are 0.005 and 1."""
    last = length - 1
    ends = [(0, RIGHT, 0, 0.4, 0), (0, RIGHT, 1, 0.6, 0)]
    ends += [(last, RIGHT, last - 1, 0.4, 1), (last, RIGHT, last, 0.6, 1)]
    return _river(length, 0.005, (0.05, 0.6, 0.35), ends, steps=10_000)


def _river(length: int, rest: float, swim: Iterable[float], ends: Rows, **more: Any) -> TableWorld:
    """Left always works. Right goes down, stays or goes up, with the chances of `swim`."""
    rows = [(s, LEFT, max(s - 1, 0), 1.0, 0 if s else rest) for s in range(length)]
    rows += [(s, RIGHT, s + k, p, 0) for s in range(1, length - 1) for k, p in enumerate(swim, -1)]
    return _world([*rows, *ends], ("left", "right"), _row(length, WEST, EAST), **more)


def sixarms() -> TableWorld:
    """From a hub, arm a leads to room a + 1. The harder a room is to enter, the more it pays."""
    chances, pays = (1, 0.15, 0.10, 0.05, 0.03, 0.01), (50, 133, 300, 800, 1660, 6000)

    def rows() -> Rows:
        for arm, (chance, pay) in enumerate(zip(chances, pays, strict=True)):
            yield from ((0, arm, arm + 1, chance, 0), (0, arm, 0, 1 - chance, 0))
            for action in range(6):
                stays = action == arm if arm else action != 4
                yield (arm + 1, action, arm + 1, 1, pay) if stays else (arm + 1, action, 0, 1, 0)

    around_the_hub = np.array([[1, 2, 3], [NOTHING, 0, NOTHING], [4, 5, 6]])
    return _world(rows(), (), Floorplan(around_the_hub, np.full((7, 6), NOTHING)), steps=5_000)


def chain() -> TableWorld:
    """Forward pays 10 at the far end, back pays 2 anywhere, and one time in five they swap."""
    rows = []
    for state, action in product(range(5), range(2)):
        forward = 0.2 if action else 0.8
        rows.append((state, action, min(state + 1, 4), forward, 10 if state == 4 else 0))
        rows.append((state, action, 0, 0.8 if action else 0.2, 2))
    return _world(rows, ("forward", "back"), _row(5, EAST, WEST), steps=1_000)


def loop() -> TableWorld:
    """Two loops from state 0. The one that pays 2 instead of 1 forgives no wrong action."""
    onward = [(1, 5), (2, 2), (3, 3), (4, 4), (0, 0), (0, 6), (0, 7), (0, 8), (0, 0)]
    pays = {4: 1, 8: 2}
    rows = [(s, a, onward[s][a], 1, pays.get(s, 0)) for s, a in product(range(9), range(2))]
    cells = np.array([[2, 1, NOTHING, 5, 6], [3, 4, 0, 8, 7]])
    return _world(rows, (), Floorplan(cells, np.full((9, 2), NOTHING)), steps=1_000)


def grid(size: int) -> TableWorld:
    """An open square. In the far corner every action pays 1 and leads back to the start."""
    cells = list(product(range(size), range(size)))
    number, goal = {cell: state for state, cell in enumerate(cells)}, len(cells) - 1

    def rows() -> Rows:
        for state, action in product(range(goal), range(4)):
            for cell, chance in _slides(cells[state], action, 0.1, number.__contains__):
                yield state, action, number[cell], chance, 0
        yield from ((goal, action, 0, 1, 1) for action in range(4))

    plan = Floorplan(np.arange(size**2).reshape(size, size), np.tile(range(4), (size**2, 1)))
    marks, geometry = "S".ljust(goal, ".") + "G", Geometry(size, size, MOVES)
    return _world(rows(), ACTIONS, plan, steps=200 * size, marks=marks, grid=geometry)


def flags() -> TableWorld:
    """Dearden's maze. The goal pays the flags held, which are part of the state."""
    picture = ["S#F.#.G", ".#..#..", ".......", "##...##", "......F", "F.....#"]
    cells = [(r, c) for r, c in np.ndindex(6, 7) if picture[r][c] != "#"]
    bits = {cell: 1 << k for k, cell in enumerate(x for x in cells if picture[x[0]][x[1]] == "F")}
    number = {place: state for state, place in enumerate(product(range(8), cells))}

    def rows() -> Rows:
        for ((held, cell), state), action in product(number.items(), range(4)):
            if cell == (0, 6):
                yield state, action, 0, 1, held.bit_count()
                continue
            for reached, chance in _slides(cell, action, 0.05, cells.__contains__):
                yield state, action, number[held | bits.get(reached, 0), reached], chance, 0

    # A copy of the maze for each set of flags, with a flag shown where it is yet to be taken.
    copies, marks = np.full((2 * 7 - 1, 4 * 8 - 1), NOTHING), ""
    for (held, (r, c)), state in number.items():
        copies[7 * (held // 4) + r, 8 * (held % 4) + c] = state
        is_taken, is_start = held & bits.get((r, c), 0), picture[r][c] == "S"
        marks += "." if is_taken or (is_start and held) else picture[r][c]
    plan = Floorplan(copies, np.tile(range(4), (len(number), 1)))
    return _world(rows(), ACTIONS, plan, steps=20_000, discount=0.98, marks=marks)


def deepsea(size: int = 10, seed: int = 0) -> TableWorld:
    """Each step sinks a row. Only going right every time finds the treasure, and right costs."""
    end = size * size
    state, action = np.divmod(np.arange(2 * end), 2)
    (row, column), right = np.divmod(state, size), np.random.default_rng(seed).integers(2, size=end)
    goes_right = action == right[state]
    below = (row + 1) * size + np.clip(column + np.where(goes_right, 1, -1), 0, size - 1)
    reward = goes_right * ((column == size - 1) - 0.01 / size)
    directions = np.append(np.where(goes_right, EAST, WEST), [NOTHING, NOTHING]).reshape(-1, 2)
    cells = np.where(np.tri(size, dtype=bool), np.arange(end).reshape(size, size), NOTHING)
    return TableWorld.from_transitions(
        (state, action, np.minimum(below, end), np.ones(2 * end), reward),
        terminal=[end],
        # Over a longer dive the usual discount would make the treasure worth less than its cost.
        discount=max(0.95, 1 - 1 / size),
        steps=size * max(1_000, size * size),
        test_steps=size * max(1, 1_000 // size),
        floorplan=Floorplan(cells, directions),
        marks="S".ljust(end - 1, ".") + "GE",
        episode_steps=size,
    )


def garnet(states: int = 50, actions: int = 5, branches: int = 3, seed: int = 0) -> TableWorld:
    """A random MDP. Each pair has its own successors and chances, and a reward from 0 to 1."""
    pairs, branches = states * actions, min(branches, states)
    check_size(states, actions, pairs * branches)
    random = np.random.default_rng(seed)
    successors = np.concatenate([random.choice(states, branches, False) for _ in range(pairs)])
    chances = random.dirichlet(np.ones(branches), pairs).ravel()
    state, action = np.divmod(np.arange(pairs).repeat(branches), actions)
    rewards = random.random(pairs).repeat(branches)
    return TableWorld.from_transitions((state, action, successors, chances, rewards))


def _slides(
    cell: Cell, action: int, side: float, is_open: Callable[[Cell], bool]
) -> Iterator[tuple[Cell, float]]:
    """Where a move ends: as meant, or to either side with the chance `side`."""
    for turn, chance in ((0, 1 - 2 * side), (1, side), (-1, side)):
        down, right = MOVES[(action + turn) % 4]
        ahead = cell[0] + down, cell[1] + right
        yield (ahead if is_open(ahead) else cell), chance


def _row(length: int, *directions: int) -> Floorplan:
    return Floorplan(np.arange(length)[None], np.tile(directions, (length, 1)))


def _world(rows: Rows, actions: tuple[str, ...], plan: Floorplan, **settings: Any) -> TableWorld:
    columns = list(zip(*rows, strict=True))
    return TableWorld.from_transitions(columns, actions=actions, floorplan=plan, **settings)
