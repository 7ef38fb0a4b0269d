"""A solved world that is not a maze, for printing."""

import numpy as np
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from mbrl_core.maze.grid import ARROWS, GOAL, PIT
from mbrl_core.text import printable
from mbrl_core.world import NOTHING, Solution, World

MOST_STATES = 30


def draw_policy(world: World, solution: Solution, width: int) -> list[RenderableType]:
    """Its arrows, if it has a shape that fits, and its first states with their values."""
    table = Table(box=None, pad_edge=False, header_style="dim")
    for title in ("state", "value"):
        table.add_column(title, justify="right")
    table.add_column("action")
    ends = world.mdp.terminal
    for state in range(min(world.n_states, MOST_STATES)):
        action = "(ends)" if ends[state] else world.action_names[solution.policy[state]]
        table.add_row(str(state), decimals(solution.values[state]), Text(printable(action)))
    more = world.n_states - MOST_STATES
    rest = [Text(f"and {more:,} more, which --json lists", "dim")] if more > 0 else []
    return [*_arrows(world, solution, width), table, *rest]


def decimals(value: float) -> str:
    """Four decimals, unless the number is too small for them."""
    return f"{value:.4f}" if value == 0 or abs(value) >= 0.01 else f"{value:.3g}"


def _arrows(world: World, solution: Solution, width: int) -> list[Text]:
    if world.layout is None or 2 * world.layout.states.shape[1] > width:
        return []
    cells, directions = world.layout
    pointed = directions[np.arange(world.n_states), solution.policy]
    if (pointed == NOTHING).all():
        return []
    marks = np.array(list(world.symbols.tobytes().decode()))
    keeps_mark = (pointed == NOTHING) | world.mdp.terminal | np.isin(marks, [GOAL, PIT])
    shown = np.where(keeps_mark, marks, np.array(list(ARROWS))[pointed])
    rows = np.where(cells == NOTHING, " ", shown[cells])
    return [*(Text(" ".join(row).rstrip()) for row in rows), Text()]
