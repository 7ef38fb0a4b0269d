"""A picture of a world: its pixels, and the characters written over them."""

from functools import lru_cache
from itertools import chain

import numpy as np

from mbrl_core.arrays import Ints
from mbrl_core.maze.grid import GOALS, START, Grid
from mbrl_core.world import Cell
from tui.drawing.colours.inks import Ink
from tui.drawing.colours.palette import Palette
from tui.drawing.painting.canvas import Canvas, Row
from tui.drawing.painting.lettering import arrows, letter_place, mark_cells
from tui.drawing.painting.pixels import ARROWS_FROM, NUMBERS_FROM, paint
from tui.drawing.painting.viewport import Viewport
from tui.drawing.scenes.scene import LANDMARKS, Scene

AGENT = "@"
_PINNED = 4
"""So many starts, and so many goals, are shown at the edge while they are out of sight."""


def draw_picture(scene: Scene, view: Viewport, palette: Palette) -> list[Row]:
    canvas = Canvas(paint(scene, view, palette), palette)
    if view.cell_size > 1:
        mark_cells(canvas, scene, view)
    _mark_landmarks(canvas, scene, view)
    is_outlined = view.cell_size >= NUMBERS_FROM and not palette.textured
    if scene.cursor is not None and view.cell_size > 1 and not is_outlined:
        _mark_cursor(canvas, scene.cursor, view)
    return canvas.rows()


def _mark_cursor(canvas: Canvas, cursor: Cell, view: Viewport) -> None:
    (y, _), (_, left) = view.middle(cursor), view.corner(cursor)
    outside = view.cell_size < ARROWS_FROM
    canvas.write(y, left - outside, "[", Ink.CURSOR)
    canvas.write(y, left + view.cell_size - 1 + outside, "]", Ink.CURSOR)


def _mark_landmarks(canvas: Canvas, scene: Scene, view: Viewport) -> None:
    """Letters for starts and goals. The agent and the nearest few of each are never hidden."""
    grid, marks = scene.grid, []
    for symbols in (START, GOALS):
        cells = _cells_with(grid, symbols)
        for symbol in symbols:
            rows, columns = cells[grid.codes[tuple(cells.T)] == ord(symbol)].T
            canvas.stamp(*letter_place((rows, columns), view), ord(symbol), LANDMARKS[symbol])
        nearest = np.abs(cells - view.centre).sum(axis=1).argsort(kind="stable")[:_PINNED]
        for row, column in cells[nearest].tolist():
            marks.append(((row, column), grid[row, column], LANDMARKS[grid[row, column]]))
    if scene.agent is not None:
        if 1 < view.cell_size < NUMBERS_FROM:  # a badge, as the cell keeps its colour
            y, x = view.middle(scene.agent)
            canvas.write(y, x - (view.cell_size > 2), " " * min(view.cell_size, 3), Ink.AGENT)
        marks.insert(0, (scene.agent, AGENT, Ink.AGENT))
    _write_apart(canvas, view, marks)


def _write_apart(canvas: Canvas, view: Viewport, marks: list[tuple[Cell, str, Ink]]) -> None:
    """Marks that meet take a large cell's two corners, or else stand side by side."""
    taken: set[tuple[int, int]] = set()
    for cell, letter, ink in marks:
        y, x, text = _pinned(canvas, *letter_place(cell, view), letter)
        corner = [x + view.cell_size - 2] * (view.cell_size >= NUMBERS_FROM and text == letter)
        inwards = range(x, canvas.width) if 2 * x < canvas.width else range(x, -1, -1)
        free = (
            left
            for left in chain([x], corner, inwards, range(canvas.width))
            if left + len(text) <= canvas.width
            and taken.isdisjoint([(y, left), (y, left + len(text) - 1)])
        )
        x = next(free, x)
        taken.update([(y, x), (y, x + len(text) - 1)])
        canvas.write(y, x, text, ink)


@lru_cache(maxsize=8)
def _cells_with(grid: Grid, symbols: str) -> Ints:
    return np.argwhere(grid.mask(symbols))


def _pinned(canvas: Canvas, y: int, x: int, letter: str) -> tuple[int, int, str]:
    """Where a letter goes: at its place, or if that is out of sight, at the edge with an arrow."""
    up, right, down, left = tuple(arrows(canvas.palette))
    line, last = min(max(y, 0), canvas.height - 1), canvas.width - 2
    if x < 0:
        return line, 0, left + letter
    if x >= canvas.width:
        return line, last, letter + right
    return (y, x, letter) if y == line else (line, min(x, last), letter + (up if y < 0 else down))
