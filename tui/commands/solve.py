"""`mbrl solve`: a world's optimal policy."""

import json
from typing import TYPE_CHECKING, Any

from tui.commands import options as opt
from tui.commands.opening import WorldOptions, open_world

if TYPE_CHECKING:
    from mbrl_core.world import Solution, World


def command(
    world: opt.WorldArgument = "paper",
    as_json: opt.JsonOption = False,
    discount: opt.DiscountOption = None,
    noise: opt.NoiseOption = None,
    rewards: opt.RewardsOption = None,
    format: opt.FormatOption = None,
    legend: opt.LegendOption = None,
    start: opt.StartOption = None,
    goal: opt.GoalOption = None,
) -> None:
    """Solve a world, and show its optimal policy."""
    from mbrl_core.world import solve

    given = WorldOptions(format, legend, start, goal, discount, noise, rewards)
    opened = open_world(world, given)
    solution = solve(opened)
    if as_json:
        print(json.dumps(_answer(opened, solution)))
        return

    from rich.console import Console

    from tui.drawing.look import Look
    from tui.reporting.solution import draw_solution

    console = Console()
    drawn = draw_solution(opened, solution, console.width, Look.for_printing())
    console.print(drawn, soft_wrap=True)


def _answer(world: "World", solution: "Solution") -> dict[str, Any]:
    from mbrl_core.maze.grid import START, policy_rows
    from mbrl_core.maze.maze import Maze
    from mbrl_core.maze.paths import shortest_path

    if not isinstance(world, Maze):
        return {
            "states": world.n_states,
            "actions": world.n_actions,
            "discount": world.discount,
            "start_value": solution.start_value,
            "values": solution.values.tolist(),
            "policy": solution.policy.tolist(),
            **({} if world.is_exact else {"exact": False}),
        }
    grid, starts = world.grid, world.grid.find(START)
    return {
        "rows": grid.shape[0],
        "cols": grid.shape[1],
        "start": starts[0],
        "starts": starts,
        "goals": grid.goals,
        "shortest_path": shortest_path(grid),
        "start_value": solution.start_value,
        "optimal_score": solution.score,
        "policy": policy_rows(grid, solution.policy),
    }
