"""What is written in cells that have room for it: arrows, numbers, names and the trail."""

import numpy as np
from numpy.typing import NDArray

from mbrl_core.maze.grid import ARROWS, PENALTY, PIT, WALL
from mbrl_core.world import Cell
from tui.drawing.colours.inks import Ink
from tui.drawing.colours.palette import Palette
from tui.drawing.painting.canvas import Canvas, Inks
from tui.drawing.painting.pixels import ARROWS_FROM, BORDERS_FROM, NUMBERS_FROM
from tui.drawing.painting.viewport import Index, Viewport
from tui.drawing.scenes.scene import BLANK, END, Scene
from tui.drawing.typesetting.numbers import figure

HEADINGS_FROM = 8
"""The cell size that has a line above its arrows."""


def arrows(palette: Palette) -> str:
    return ARROWS if palette.look.ascii else "↑→↓←"


def trail_dot(palette: Palette) -> str:
    return "=" if palette.look.ascii else "•"


def tied_arrows(ways: int, palette: Palette) -> str:
    """Three characters for any set of the four ways, as in `←↕→`. Bit k stands for way k."""
    up, right, down, left = (arrow * (ways >> k & 1) for k, arrow in enumerate(arrows(palette)))
    if ways.bit_count() == 1:
        return f" {up}{right}{down}{left} "
    upright = ("|" if palette.look.ascii else "↕") if up and down else up + down
    return f"{left:1}{upright:1}{right:1}"


def heading_of(cell: tuple[Index, Index], view: Viewport) -> tuple[Index, Index]:
    """The line and column for a cell's letter: in a large cell, out of the way of its arrows."""
    if view.cell_size < NUMBERS_FROM:
        return view.middle(cell)
    y, x = view.corner(cell)
    return y // 2, x


def mark_cells(canvas: Canvas, scene: Scene, view: Viewport) -> None:
    """Write in every visible cell what it has room for."""
    side = view.cell_size
    spans = (np.unique(view.edges(axis)[:-1]) for axis in (0, 1))
    rows, columns = (indices.ravel() for indices in np.meshgrid(*spans, indexing="ij"))
    symbols = scene.grid.codes[rows, columns]
    is_state = (symbols != ord(WALL)) & (symbols != ord(BLANK))
    rows, columns, symbols = rows[is_state], columns[is_state], symbols[is_state]
    y, x = view.middle((rows, columns))
    if side >= BORDERS_FROM and canvas.palette.textured:
        _rule_borders(canvas, view, rows, columns)
    if side >= NUMBERS_FROM:
        y = y - (side == NUMBERS_FROM)  # its last line is half border
        for cell, ink in scene.routes().items():
            if scene.is_open(cell):
                line, column = view.middle(cell)
                texture = chr(canvas.palette.textures[ink]) if canvas.palette.textured else " "
                reach = (side - 3) // 2 if scene.choice else 1  # A name is wider than an arrow.
                band = (2 * reach + 1) * texture
                canvas.write(line - (side == NUMBERS_FROM), column - reach, band, ink)

    penalties, ends = symbols == ord(PENALTY), (symbols == ord(PIT)) | (symbols == ord(END))
    canvas.stamp(y[penalties], x[penalties] + max(side // 2 - 1, side == 3), ord(PENALTY))
    canvas.stamp(y[ends], x[ends], symbols[ends].astype(np.int64))
    if side < HEADINGS_FROM:
        rows, columns, y, x = rows[~ends], columns[~ends], y[~ends], x[~ends]
    _mark_trail(canvas, scene, view)
    if scene.policy is not None:
        _mark_ways(canvas, _ways(scene, scene.policy, side)[rows, columns], y, x)
    if side >= BORDERS_FROM:
        for row, column, line, middle in np.stack([rows, columns, y, x], axis=1).tolist():
            for down, text in _captions(scene, (row, column), side):
                canvas.write(line + down, middle - (len(text) - 1) // 2, text)


def _captions(scene: Scene, cell: Cell, side: int) -> list[tuple[int, str]]:
    """The words and numbers of a cell, each with its line below that of the arrows."""
    captions = []
    if scene.label and (side >= HEADINGS_FROM or scene.policy is None):
        label = scene.label(cell)
        captions.append((-(side >= HEADINGS_FROM), label if len(label) < side else ""))
    if scene.choice and side >= HEADINGS_FROM:
        captions.append((0, scene.choice(cell)[: side - 1]))
    if scene.numbers is not None and side >= NUMBERS_FROM and np.isfinite(scene.numbers[cell]):
        captions.append((1, figure(scene.numbers[cell])))
    return [(down, text) for down, text in captions if text]


def _ways(scene: Scene, policy: Inks, side: int) -> Inks:
    """The ways to draw in each cell, as bits. Small cells show no ties, or only the route."""
    ways = np.where(policy >= 0, 1 << policy.clip(min=0), 0)
    if side >= ARROWS_FROM:
        return ways if scene.ties is None or side < BORDERS_FROM else scene.ties
    on_route = np.zeros_like(ways)
    for cell in scene.greedy_route or scene.optimal_route:  # the route that is the policy's
        on_route[cell] = ways[cell]
    return on_route


def _mark_ways(canvas: Canvas, ways: Inks, y: Inks, x: Inks) -> None:
    sets = [[ord(char) for char in tied_arrows(bits, canvas.palette)] for bits in range(16)]
    for across, glyphs in enumerate(np.array(sets)[ways].T, -1):
        drawn = glyphs != ord(" ")
        canvas.stamp(y[drawn], x[drawn] + across, glyphs[drawn])


def _mark_trail(canvas: Canvas, scene: Scene, view: Viewport) -> None:
    beside_arrow = view.cell_size >= ARROWS_FROM and scene.policy is not None
    for cell in filter(scene.is_open, scene.trail):
        y, x = heading_of(cell, view)
        canvas.write(
            y, x - (beside_arrow and view.cell_size < NUMBERS_FROM), trail_dot(canvas.palette)
        )


def _rule_borders(
    canvas: Canvas, view: Viewport, rows: NDArray[np.int64], columns: NDArray[np.int64]
) -> None:
    """Where there are no pixels to colour, borders are lines. Inside them, textures give way."""
    side, (top, left) = view.cell_size, view.corner((rows, columns))
    y = (top // 2)[:, None, None] + np.arange(side // 2)[:, None]
    x = left[:, None, None] + np.arange(side)
    if side >= NUMBERS_FROM:
        canvas.stamp(y, x, ord(" "))
    upright, level, corner = map(ord, canvas.palette.look.spell("│─┼"))
    canvas.stamp(y, x[..., -1:], upright, Ink.BORDER)
    canvas.stamp(y[:, -1:], x, level, Ink.BORDER)
    canvas.stamp(y[:, -1:], x[..., -1:], corner, Ink.BORDER)
