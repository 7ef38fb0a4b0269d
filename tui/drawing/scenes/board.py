"""Where a world's states lie on the screen: in its natural shape, or else in rows by number."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, sqrt
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from mbrl_core.arrays import Ints
from mbrl_core.maze.dynamics import route
from mbrl_core.maze.grid import FREE, LESSER_GOAL, START, Grid
from mbrl_core.maze.maze import Maze
from mbrl_core.text import printable
from mbrl_core.world import NOTHING, Cell, Floorplan, World
from tui.drawing.scenes.scene import BLANK, NAMES

Number = TypeVar("Number", bound=np.number)

_MOST_MARKED_STARTS = 8
"""More, such as Taxi's 300, would hide what is known of them."""


class _OpenGrid(Grid):
    """A grid that may also hold ends of no known kind, and cells with no state."""

    def __post_init__(self) -> None:
        pass


class Board:
    """Turns states into cells and back. A changing maze has one for each of its grids."""

    def __init__(self, world: World) -> None:
        self.world, self.is_maze = world, isinstance(world, Maze)
        self.states, self.directions = world.layout or _numbered(world)
        self.is_numbered = not self.is_maze and world.layout is None
        self.shape: tuple[int, int] = self.states.shape
        self.has_arrows = bool((self.directions != NOTHING).any())
        self._places = np.full(world.n_states, NOTHING)
        self._places[self.states[self.states != NOTHING]] = np.flatnonzero(self.states != NOTHING)
        self.names = NAMES
        if isinstance(world, Maze):
            self.grid = world.grid
        else:
            codes = self.spread(world.symbols, ord(BLANK)).astype(np.uint8)
            if np.count_nonzero(starts := codes == ord(START)) > _MOST_MARKED_STARTS:
                codes[starts] = ord(FREE)
            self.grid = _OpenGrid(tuple(row.tobytes().decode() for row in codes))
            # An F that ends no episode is one of the flags to collect.
            if not world.mdp.terminal[world.symbols == ord(LESSER_GOAL)].any():
                self.names = {**NAMES, LESSER_GOAL: "flag"}

    def cell(self, state: int) -> Cell | None:
        place = int(self._places[state])
        return None if place == NOTHING else divmod(place, self.shape[1])

    def cells(self, states: Iterable[int]) -> list[Cell]:
        return [cell for cell in map(self.cell, states) if cell is not None]

    def state(self, cell: Cell) -> int | None:
        return int(self.states[cell]) if cell in self.grid and self.states[cell] >= 0 else None

    def spread(self, by_state: NDArray[Number], empty: float) -> NDArray[Number]:
        """A number for each cell, from one for each state."""
        if self.is_maze:
            return by_state.reshape(self.shape)
        return np.where(self.states == NOTHING, empty, by_state[self.states])

    def action_towards(self, state: int, direction: int) -> int | None:
        actions = np.flatnonzero(self.directions[state] == direction)
        return int(actions[0]) if len(actions) else None

    def action_name(self, action: int) -> str:
        name = printable(self.world.action_names[action])
        return f"act {name}" if name.isdecimal() else name

    def route(self, policy: Ints) -> list[Cell]:
        """Where a policy leads from the start: without slips, or by the likeliest moves."""
        if isinstance(self.world, Maze):
            return route(self.world, policy)
        mdp, visited = self.world.mdp, {}
        state = int(mdp.starts.states[0])
        while state not in visited:
            visited[state] = True
            if not mdp.terminal[state]:
                onward = (outcome.next_state for outcome in mdp.outcomes(state, policy[state]))
                state = next((int(other) for other in onward if other != state), state)
        return self.cells(list(visited))


board_of = lru_cache(maxsize=4)(Board)


def _numbered(world: World) -> Floorplan:
    """Rows of ten, or for many states of a multiple of five, so that numbers are easy to find."""
    count = world.n_states
    columns = min(count, 10) if count <= 100 else 5 * ceil(sqrt(count) / 5)
    states = np.arange(ceil(count / columns) * columns).reshape(-1, columns)
    nowhere = np.broadcast_to(NOTHING, (count, world.n_actions))
    return Floorplan(np.where(states < count, states, NOTHING), nowhere)
