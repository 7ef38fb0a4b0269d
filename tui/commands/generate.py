"""`mbrl generate`: random mazes like the paper's."""

from pathlib import Path
from typing import Annotated, Any

import typer

from mbrl_core.errors import InputError
from tui.commands import options as opt
from tui.commands.writing import STANDARD_OUTPUT, check_target, deliver, make_folder, tell_notices

MAX_COUNT = 10_000


def _share(cells: str) -> Any:
    return typer.Option(metavar="SHARE", help=f"The share of cells that are {cells}.")


def command(
    size: Annotated[
        str, typer.Option(metavar="N|ROWSxCOLS", help="The size, as in 50 or 20x30.")
    ] = "50",
    seed: opt.SeedOption = 0,
    walls: Annotated[float, _share("walls")] = 0.2,
    penalties: Annotated[float, _share("penalties")] = 0.2,
    pits: Annotated[float, _share("pits")] = 0,
    count: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MAX_COUNT,
            metavar="N",
            help="Write N mazes, with the seeds from --seed on, into the folder that -o names.",
        ),
    ] = None,
    output: opt.OutputOption = STANDARD_OUTPUT,
    force: opt.ForceOption = False,
) -> None:
    """Draw a random maze like the paper's, and write it to standard output."""
    from mbrl_core.maze.generate import generate_maze, maze_name, parse_size
    from mbrl_core.maze.write import write_maze

    shape = parse_size(size)
    targets = {seed: output}
    if count is not None:
        if output == STANDARD_OUTPUT:
            raise InputError("--count writes a file for each maze, so name a folder with -o")
        names = {k: f"{maze_name(*shape, k)}.txt" for k in range(seed, seed + count)}
        targets = {k: str(Path(output, name)) for k, name in names.items()}
        generate_maze(*shape, seed, walls, penalties, pits)  # A bad request makes no folder.
        make_folder(output)
    for target in targets.values():
        check_target(target, force)
    for own_seed, target in targets.items():
        maze = generate_maze(*shape, own_seed, walls, penalties, pits)
        tell_notices(maze.name, maze.notices)
        deliver(write_maze(maze), target, force)
