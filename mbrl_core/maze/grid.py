"""A grid of symbols, and the four moves on it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mbrl_core.arrays import Ints
from mbrl_core.errors import InputError
from mbrl_core.maze.limits import check_size
from mbrl_core.world import Cell

SYMBOLS = "#.~SGFH"
WALL, FREE, PENALTY, START, GOAL, LESSER_GOAL, PIT = tuple(SYMBOLS)
GOALS = GOAL + LESSER_GOAL
TERMINALS = GOALS + PIT

ACTIONS = ("north", "east", "south", "west")
ARROWS = "^>v<"
MOVES = ((-1, 0), (0, 1), (1, 0), (0, -1))


@dataclass(frozen=True)
class Grid:
    """Rows of equal length, in the symbols above. Cell (r, c) is state `r * columns + c`."""

    rows: tuple[str, ...]

    def __post_init__(self) -> None:
        if not isinstance(self.rows, tuple) or len(set(map(len, self.rows))) != 1:
            raise InputError("a grid is a tuple of rows of equal length")
        check_size(*self.shape)
        if unknown := "".join(self.rows).translate(str.maketrans("", "", SYMBOLS)):
            raise InputError(f"{unknown[0]!r} is not one of the symbols {' '.join(SYMBOLS)}")

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell[0]][cell[1]]

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.shape[0] and 0 <= cell[1] < self.shape[1]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @cached_property
    def codes(self) -> NDArray[np.uint8]:
        """The symbols' ASCII codes, as a read-only array of the grid's shape."""
        return np.frombuffer("".join(self.rows).encode(), np.uint8).reshape(self.shape)

    def mask(self, symbols: str) -> NDArray[np.bool_]:
        """Which cells hold one of `symbols`."""
        wanted = np.zeros(256, np.bool_)
        wanted[list(symbols.encode())] = True
        return wanted[self.codes]

    def find(self, symbols: str) -> list[Cell]:
        """The cells that hold one of `symbols`, in reading order."""
        return [(row, column) for row, column in np.argwhere(self.mask(symbols)).tolist()]

    @cached_property
    def starts(self) -> list[Cell]:
        """An episode begins at any of them, with equal chance."""
        return self.find(START)

    @property
    def start(self) -> Cell:
        """The first of the starts."""
        if not self.starts:
            raise InputError("a grid needs a start")
        return self.starts[0]

    @cached_property
    def goals(self) -> list[Cell]:
        return self.find(GOALS)

    def with_cell(self, cell: Cell, symbol: str) -> "Grid":
        row, column = cell
        changed = self.rows[row][:column] + symbol + self.rows[row][column + 1 :]
        return Grid((*self.rows[:row], changed, *self.rows[row + 1 :]))

    def without(self, symbols: str) -> "Grid":
        """The grid with free cells in place of `symbols`."""
        cleared = str.maketrans(symbols, FREE * len(symbols))
        return Grid(tuple(row.translate(cleared) for row in self.rows))

    def state(self, cell: Cell) -> int:
        return cell[0] * self.shape[1] + cell[1]

    def cell(self, state: int) -> Cell:
        return divmod(int(state), self.shape[1])


def cell_text(cell: Cell) -> str:
    """As messages show it and `--start` takes it."""
    return f"{cell[0]},{cell[1]}"


def policy_rows(grid: Grid, policy: Ints) -> list[str]:
    """One string a row: an arrow where the agent acts, and the cell's own symbol elsewhere."""
    arrows = np.frombuffer(ARROWS.encode(), np.uint8)[policy].reshape(grid.shape)
    codes = np.where(grid.mask(WALL + TERMINALS), grid.codes, arrows)
    return [row.tobytes().decode() for row in codes]
