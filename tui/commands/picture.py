"""`mbrl picture`: a world with an overlay as SVG or PNG, or a GIF of it being learned."""

from pathlib import Path
from typing import Annotated

import typer

from mbrl_core.errors import AgentError, InputError
from tui.commands import options as opt
from tui.commands.opening import WorldOptions, open_world
from tui.commands.writing import check_target, deliver

MOST_METHODS = 9
MOST_CHARACTERS = 1_500_000
"""In all frames together. Each takes about 300 bytes until the file is written."""


def command(
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="A .svg, .png or .gif to write.")
    ],
    world: opt.WorldArgument = "paper",
    methods: opt.MethodsOption = None,
    seed: opt.SeedOption = 0,
    at: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="STEP",
            help="The step to show, or a GIF's last. By default the whole budget.",
        ),
    ] = None,
    overlay: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="value, exploration, visits, age, optimism, error or none."
        ),
    ] = "value",
    routes: Annotated[
        bool, typer.Option("--routes", help="Draw the greedy and the optimal route.")
    ] = False,
    curves: Annotated[bool, typer.Option("--curves", help="Add the learning curves.")] = False,
    size: Annotated[
        int, typer.Option(min=8, max=256, metavar="N", help="The most characters across one world.")
    ] = 64,
    frames: Annotated[int, typer.Option(min=2, max=200, metavar="N", help="A GIF's frames.")] = 50,
    force: opt.ForceOption = False,
    steps: opt.StepsOption = None,
    every: opt.EveryOption = None,
    measure: opt.MeasureOption = None,
    discount: opt.DiscountOption = None,
    noise: opt.NoiseOption = None,
    rewards: opt.RewardsOption = None,
    format: opt.FormatOption = None,
    legend: opt.LegendOption = None,
    start: opt.StartOption = None,
    goal: opt.GoalOption = None,
) -> None:
    """Draw what methods (by default frequency) have learned. It needs no terminal."""
    from mbrl_core.agents.recipe import unknown
    from mbrl_core.run.curve import Schedule
    from mbrl_core.run.scales import scale_for
    from mbrl_core.run.timeline import Timeline
    from tui.drawing.scenes.overlays import OVERLAYS
    from tui.pictures.glyphs import Screenful
    from tui.pictures.poster import Poster
    from tui.pictures.raster import to_gif, to_png
    from tui.pictures.vector import to_svg

    kind, overlays = Path(output).suffix.lower(), {one.name: one for one in OVERLAYS}
    if kind not in (".svg", ".png", ".gif"):
        raise InputError("a picture's name must end in .svg, .png or .gif", output)
    if overlay not in (*overlays, "none"):
        raise InputError(unknown("overlay", overlay, [*overlays, "none"]))
    if len(methods := methods or ["frequency"]) > MOST_METHODS:
        raise InputError(f"a picture has room for {MOST_METHODS} methods, not {len(methods)}")
    if kind == ".gif" and frames * len(methods) * size * size // 2 > MOST_CHARACTERS:
        raise InputError("this GIF would be too large; lower --frames or --size")
    check_target(output, force)
    opened = open_world(world, WorldOptions(format, legend, start, goal, discount, noise, rewards))
    schedule = Schedule.for_world(opened, steps, every)
    last = schedule.steps if at is None else at
    timeline = Timeline(opened, methods, seed, schedule, measure)
    scale = scale_for(opened) if curves else None
    poster = Poster(size, overlays.get(overlay), routes, scale, last, is_animated=kind == ".gif")

    def frame(step: int) -> Screenful:
        timeline.advance(step - timeline.step)
        snapshots = timeline.snapshots(maps=range(len(timeline.runs)))
        if failures := [run.failure for run in snapshots if run.failure]:
            raise AgentError(failures[0])
        return poster.draw(snapshots)

    if kind == ".gif":  # Most happens early, so the frames begin close together.
        data = to_gif(frame(round(last * (k / (frames - 1)) ** 1.5)) for k in range(frames))
    else:
        data = (to_svg if kind == ".svg" else to_png)(frame(last))
    deliver(data, output, force)
