"""Everything that one picture of a world shows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from mbrl_core.arrays import Floats, Ints
from mbrl_core.maze.grid import FREE, GOAL, LESSER_GOAL, PENALTY, PIT, START, WALL, Grid
from mbrl_core.world import Cell
from mbrl_core.worlds.table import END
from tui.drawing.colours.inks import Ink
from tui.drawing.colours.scale import Scale

BLANK = " "
"""The symbol of a cell that has no state."""

LANDMARKS = {
    PIT: Ink.PIT,
    END: Ink.END,
    START: Ink.START,
    LESSER_GOAL: Ink.LESSER_GOAL,
    GOAL: Ink.GOAL,
}
GROUND = {BLANK: Ink.OUTSIDE, FREE: Ink.FLOOR, WALL: Ink.WALL, PENALTY: Ink.PENALTY, **LANDMARKS}

NAMES = {
    WALL: "wall",
    PENALTY: "penalty",
    START: "start",
    GOAL: "goal",
    LESSER_GOAL: "lesser goal",
    PIT: "pit",
    END: "end",
}


@dataclass(frozen=True)
class Scene:
    grid: Grid
    agent: Cell | None = None
    trail: Sequence[Cell] = ()
    """Oldest first."""
    numbers: Floats | None = None
    """For each cell, or NaN where unknown. They are written in cells that are large enough."""
    scale: Scale | None = None
    """If given, the numbers also colour the cells."""
    policy: Ints | None = None
    """For each cell the way to go, from 0 for north clockwise, or -1."""
    ties: Ints | None = None
    """For each cell all the ways that are as good, with bit k for way k."""
    tried: Floats | None = None
    """For each cell, the share of its actions that the learner has tried."""
    label: Callable[[Cell], str] | None = None
    """Names a cell whose place does not say which state it is."""
    choice: Callable[[Cell], str] | None = None
    """Names a cell's greedy action, where actions have no arrows."""
    names: Mapping[str, str] = field(default_factory=lambda: NAMES)
    """What the grid's symbols stand for."""
    greedy_route: Sequence[Cell] = ()
    optimal_route: Sequence[Cell] = ()
    cursor: Cell | None = None

    def is_open(self, cell: Cell) -> bool:
        """Whether a trail or a route may be drawn on a cell, without hiding what it is."""
        return self.grid[cell] in FREE + PENALTY

    def routes(self) -> dict[Cell, Ink]:
        """The cells on either route, with the ink that says on which."""
        inks = dict.fromkeys(self.optimal_route, Ink.OPTIMAL)
        return inks | {
            cell: Ink.AGREED if cell in inks else Ink.GREEDY for cell in self.greedy_route
        }
