"""`mbrl convert`: any world in one of our own formats."""

from typing import Annotated

import typer

from mbrl_core.errors import InputError
from tui.commands import options as opt
from tui.commands.opening import WorldOptions, open_world
from tui.commands.writing import STANDARD_OUTPUT, check_target, deliver


def command(
    world: opt.WorldArgument,
    output: opt.OutputOption = STANDARD_OUTPUT,
    as_csv: Annotated[
        bool,
        typer.Option(
            "--csv",
            help="Write a maze as transitions too, as a FILE that ends in .csv does.",
            rich_help_panel="Output",
        ),
    ] = False,
    force: opt.ForceOption = False,
    discount: opt.DiscountOption = None,
    noise: opt.NoiseOption = None,
    rewards: opt.RewardsOption = None,
    format: opt.FormatOption = None,
    legend: opt.LegendOption = None,
    start: opt.StartOption = None,
    goal: opt.GoalOption = None,
) -> None:
    """Write a maze in our own format, or any world as a CSV, with every setting stated."""
    from mbrl_core.maze.load import errors_in
    from mbrl_core.maze.maze import Maze
    from mbrl_core.maze.write import write_maze
    from mbrl_core.worlds.csv_writing import write_table

    check_target(output, force)
    if output.lower().endswith(".npz"):
        raise InputError("convert writes text, so name a .csv or a .txt file", output)
    given = WorldOptions(format, legend, start, goal, discount, noise, rewards)
    opened = open_world(world, given)
    with errors_in(world):
        if isinstance(opened, Maze) and not as_csv and not output.lower().endswith(".csv"):
            text = write_maze(opened)
        else:
            text = write_table(opened)
    deliver(text, output, force)
