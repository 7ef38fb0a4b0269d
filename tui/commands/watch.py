"""`mbrl watch`: the app."""

from typing import Annotated

import typer

from mbrl_core.errors import InputError
from tui.commands import options as opt
from tui.commands.launch import run_app
from tui.commands.opening import WorldOptions, open_world


def command(
    world: Annotated[
        str, typer.Argument(metavar="WORLD", help="A file, a name from `mbrl list`, or gym:ID.")
    ] = "paper",
    methods: opt.MethodsOption = None,
    seed: opt.SeedOption = 0,
    at: Annotated[int, typer.Option(min=0, metavar="STEP", help="Begin at this step.")] = 0,
    paused: Annotated[bool, typer.Option("--paused", help="Begin paused.")] = False,
    steps: opt.StepsOption = None,
    every: opt.EveryOption = None,
    measure: opt.MeasureOption = None,
    steer: Annotated[
        list[str] | None,
        typer.Option(
            metavar="METHOD@STEP:ACTION,...", help="Replay actions that were chosen by hand."
        ),
    ] = None,
    view: opt.ViewOption = None,
    ascii: opt.AsciiOption = False,
    discount: opt.DiscountOption = None,
    noise: opt.NoiseOption = None,
    rewards: opt.RewardsOption = None,
    format: opt.FormatOption = None,
    legend: opt.LegendOption = None,
    start: opt.StartOption = None,
    goal: opt.GoalOption = None,
) -> None:
    """Watch methods learn a world. This is what plain `mbrl` does."""
    from mbrl_core.agents.methods import parse_method
    from mbrl_core.run.curve import Schedule
    from tui.app.lessons.lesson import SUFFIX
    from tui.app.player import Player
    from tui.app.setup import Setup, parse_steering, usual_methods
    from tui.app.view_text import parse_view

    if world == "-":
        raise InputError("the app reads keys from standard input, so save the world in a file")
    if world.endswith(SUFFIX):
        raise InputError("this is a lesson, which `mbrl tour` opens", world)
    given = WorldOptions(format, legend, start, goal, discount, noise, rewards)
    opened = open_world(world, given)
    chosen = tuple(map(parse_method, methods)) if methods else usual_methods(opened)
    schedule, source = Schedule.for_world(opened, steps, every), tuple(given.words(world))
    setup = Setup(opened, chosen, seed, schedule, source, measure, parse_steering(steer or ()))
    shown = parse_view(view or "", setup)
    run_app(Player(setup, at, "paused" if paused else "playing"), shown, ascii)
