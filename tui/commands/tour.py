"""`mbrl tour`: the app, with lessons."""

from dataclasses import replace
from typing import Annotated

import typer

from mbrl_core.errors import InputError
from mbrl_core.text import printable
from tui.commands import options as opt
from tui.commands.launch import run_app


def command(
    lesson: Annotated[
        str | None,
        typer.Argument(help="A lesson's name or number, a lesson's file, or a folder of them."),
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="Check and name the lessons.")] = False,
    number: Annotated[
        int | None, typer.Option("--lesson", min=1, metavar="N", help="Begin with lesson N.")
    ] = None,
    at: Annotated[
        int | None, typer.Option(min=0, metavar="STEP", help="Begin at this step instead.")
    ] = None,
    view: opt.ViewOption = None,
    ascii: opt.AsciiOption = False,
) -> None:
    """Take short lessons on real runs. Opening a lesson never runs code."""
    from tui.app.lessons.tour import Tour
    from tui.app.player import Player
    from tui.app.view_text import parse_view

    tour = Tour.open(lesson)
    if number is not None:
        if number > len(tour.lessons):
            raise InputError(f"there is no lesson {number}: the last is {len(tour.lessons)}")
        tour.place = number - 1
    if listing:
        width = max(map(len, tour.names))
        for place, (name, one) in enumerate(zip(tour.names, tour.lessons, strict=True), 1):
            typer.echo(printable(f"{place:>2}  {name:<{width}}  {one.title}"))
        return
    first = tour.lesson if at is None else replace(tour.lesson, step=at)
    shown = parse_view(first.view if view is None else view, first.setup)
    first.go_to_step(player := Player(first.setup), shown)
    run_app(player, shown, ascii, tour)
