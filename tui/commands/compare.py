"""`mbrl compare`: many seeded runs of several methods, and what they show."""

from typing import Annotated

import typer

from tui.commands import options as opt
from tui.commands.opening import WorldOptions, open_world


def command(
    worlds: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="WORLD...",
            help="Files, names from `mbrl list`, gym:ID, or - for standard input. "
            "The paper's maze by default.",
        ),
    ] = None,
    methods: opt.MethodsOption = None,
    runs: opt.RunsOption = 20,
    steps: opt.StepsOption = None,
    every: opt.EveryOption = None,
    seed: opt.FirstSeedOption = 0,
    measure: opt.MeasureOption = None,
    jobs: opt.JobsOption = None,
    out: opt.OutOption = None,
    scheduler: opt.SchedulerOption = None,
    as_json: opt.JsonOption = False,
    csv: opt.CsvOption = None,
    rows: opt.RowsOption = "tests",
    markdown: opt.MarkdownOption = None,
    latex: opt.LatexOption = None,
    plot: opt.PlotOption = None,
    scale: opt.ScaleOption = None,
    force: opt.ForceOption = False,
    format: opt.FormatOption = None,
    legend: opt.LegendOption = None,
    start: opt.StartOption = None,
    goal: opt.GoalOption = None,
    discount: opt.DiscountOption = None,
    noise: opt.NoiseOption = None,
    rewards: opt.RewardsOption = None,
) -> None:
    """Compare methods over many seeds.

    Slashes sweep a parameter, as in -m frequency:k_c=10/50/250.
    """
    from mbrl_core.agents.methods import default_methods
    from mbrl_core.experiment.experiment import Experiment
    from mbrl_core.maze.maze import Maze
    from tui.commands.outputs import Outputs
    from tui.commands.running import run_experiment

    outputs = Outputs(as_json, csv, rows, markdown, latex, plot, scale, force, out)
    given = WorldOptions(format, legend, start, goal, discount, noise, rewards)
    opened = {name: open_world(name, given) for name in dict.fromkeys(worlds or ["paper"])}
    chosen = methods or default_methods(all(isinstance(world, Maze) for world in opened.values()))
    experiment = Experiment(
        opened, chosen, runs=runs, seed=seed, steps=steps, every=every, measure=measure
    )
    run_experiment(experiment, outputs, jobs, scheduler)
