"""A solved world, for printing: its optimal route or policy, and the figures that go with it."""

from fractions import Fraction

from rich.console import Group, RenderableType
from rich.segment import SegmentLines
from rich.text import Text

from mbrl_core.maze.dynamics import route
from mbrl_core.maze.grid import ARROWS, START, TERMINALS, cell_text
from mbrl_core.maze.maze import Maze
from mbrl_core.maze.paths import shortest_path
from mbrl_core.text import printable
from mbrl_core.world import Cell, Solution, World
from tui.drawing.colours.palette import palette_for
from tui.drawing.look import Look
from tui.drawing.painting.legend import draw_key
from tui.drawing.painting.painter import draw_picture
from tui.drawing.painting.viewport import Viewport
from tui.drawing.scenes.scene import NAMES, Scene
from tui.drawing.typesetting.fitting import flow
from tui.reporting.solved_table import decimals, draw_policy


def draw_solution(world: World, solution: Solution, width: int, look: Look) -> RenderableType:
    if isinstance(world, Maze):
        return _draw_maze(world, solution, width, look)
    value = decimals(solution.start_value) + ("" if world.is_exact else ", by its table alone")
    figures = {
        "world": f"{printable(world.name)}, {world.n_states:,} states, {world.n_actions:,} actions",
        "discount": str(world.discount),
        "start value": value,
    }
    return Group(*draw_policy(world, solution, width), Text(), *_lines(figures, look))


def _draw_maze(maze: Maze, solution: Solution, width: int, look: Look) -> RenderableType:
    """In colour it is fitted to `width`. Without, it is the maze's own text, with arrows."""
    cells = route(maze, solution.policy)
    policy = solution.policy.reshape(maze.grid.shape)
    scene = Scene(maze.grid, policy=policy, optimal_route=cells)
    picture = _as_text(scene) if look.colours == "none" else _in_colour(scene, width, look)
    return Group(picture, Text(), *_figures(maze, solution, cells, look))


def _in_colour(scene: Scene, width: int, look: Look) -> RenderableType:
    columns = scene.grid.shape[1]
    scale = Fraction(2) if 2 * columns <= width else min(Fraction(width, columns), Fraction(1))
    view, palette = Viewport.snug(scene.grid.shape, scale), palette_for(look)
    key = flow(draw_key(scene, view, palette), width, "left")
    return Group(SegmentLines(draw_picture(scene, view, palette), new_lines=True), *key)


def _as_text(scene: Scene) -> Text:
    assert scene.policy is not None
    rows = [list(row) for row in scene.grid.rows]
    for row, column in scene.optimal_route[1:]:
        if rows[row][column] not in TERMINALS + START:
            rows[row][column] = ARROWS[scene.policy[row, column]]
    return Text("\n".join(map("".join, rows)))


def _figures(maze: Maze, solution: Solution, cells: list[Cell], look: Look) -> list[Text]:
    grid, end = maze.grid, cells[-1]
    if grid[end] in TERMINALS:
        way = f"{len(cells) - 1:,} moves, to the {NAMES[grid[end]]} at {cell_text(end)}"
    else:
        way = "reaches no goal unless it slips"
    starts = grid.find(START)
    if len(starts) > 1:
        way += f", from the start at {cell_text(cells[0])}"
    figures = {
        "maze": f"{printable(maze.name)}, {grid.shape[0]}x{grid.shape[1]}"
        + (", before it changes" if maze.changes else ""),
        "optimal route": way,
        "shortest path": f"{shortest_path(grid):,} moves, to the nearest goal",
        "start value": f"{solution.start_value:.3f}"
        + (f", the mean of {len(starts):,} starts" if len(starts) > 1 else ""),
        "optimal score": f"{solution.score:.2f} in {maze.test_steps:,} steps",
    }
    return _lines(figures, look)


def _lines(figures: dict[str, str], look: Look) -> list[Text]:
    return [
        Text.assemble((f"{name:<15}", "dim"), look.spell(text)) for name, text in figures.items()
    ]
