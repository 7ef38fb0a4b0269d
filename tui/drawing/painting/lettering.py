"""What is written in cells that have room for it: arrows, numbers, names and the trail."""

import numpy as np

from mbrl_core.arrays import Ints
from mbrl_core.maze.grid import ARROWS, PENALTY, PIT, WALL
from mbrl_core.world import Cell
from mbrl_core.worlds.table import END
from tui.drawing.colours.inks import Ink
from tui.drawing.colours.palette import Palette
from tui.drawing.painting.canvas import Canvas
from tui.drawing.painting.pixels import ARROWS_FROM, BORDERS_FROM, NUMBERS_FROM
from tui.drawing.painting.viewport import Index, Viewport
from tui.drawing.scenes.scene import BLANK, Scene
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


def letter_place(cell: tuple[Index, Index], view: Viewport) -> tuple[Index, Index]:
    """The line and column for a cell's letter: in a large cell, out of the way of its arrows."""
    if view.cell_size < NUMBERS_FROM:
        return view.middle(cell)
    y, x = view.corner(cell)
    return y // 2, x


def arrows_place(cell: tuple[Index, Index], view: Viewport) -> tuple[Index, Index]:
    """The line and column for a cell's arrows."""
    y, x = view.middle(cell)
    # In a cell of three lines, the last is half border, and the number needs the middle one.
    return y - (view.cell_size == NUMBERS_FROM), x


def mark_cells(canvas: Canvas, scene: Scene, view: Viewport) -> None:
    """Write in every visible cell what it has room for."""
    side = view.cell_size
    spans = (np.unique(view.edges(axis)[:-1]) for axis in (0, 1))
    rows, columns = (indices.ravel() for indices in np.meshgrid(*spans, indexing="ij"))
    symbols = scene.grid.codes[rows, columns]
    is_state = (symbols != ord(WALL)) & (symbols != ord(BLANK))
    rows, columns, symbols = rows[is_state], columns[is_state], symbols[is_state]
    y, x = arrows_place((rows, columns), view)
    if side >= BORDERS_FROM and canvas.palette.textured:
        _rule_borders(canvas, view, rows, columns)
    if side >= NUMBERS_FROM:
        _mark_routes(canvas, scene, view)

    penalties, ends = symbols == ord(PENALTY), (symbols == ord(PIT)) | (symbols == ord(END))
    canvas.stamp(y[penalties], x[penalties] + max(side // 2 - 1, side == 3), ord(PENALTY))
    canvas.stamp(y[ends], x[ends], symbols[ends].astype(np.int64))
    if side < HEADINGS_FROM:  # An end's letter leaves no room for more.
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


def _ways(scene: Scene, policy: Ints, side: int) -> Ints:
    """The ways to draw in each cell, as bits. Small cells show no ties, or only the route."""
    ways = np.where(policy >= 0, 1 << policy.clip(min=0), 0)
    if side >= ARROWS_FROM:
        return ways if scene.ties is None or side < BORDERS_FROM else scene.ties
    on_route = np.zeros_like(ways)
    for cell in scene.greedy_route or scene.optimal_route:  # the route that is the policy's
        on_route[cell] = ways[cell]
    return on_route


def _mark_ways(canvas: Canvas, ways: Ints, y: Ints, x: Ints) -> None:
    sets = [[ord(char) for char in tied_arrows(bits, canvas.palette)] for bits in range(16)]
    for across, glyphs in enumerate(np.array(sets)[ways].T, -1):
        drawn = glyphs != ord(" ")
        canvas.stamp(y[drawn], x[drawn] + across, glyphs[drawn])


def _mark_routes(canvas: Canvas, scene: Scene, view: Viewport) -> None:
    """A band of a route's ink, behind each cell's arrows or the wider name of its action."""
    reach = (view.cell_size - 3) // 2 if scene.choice else 1
    for cell, ink in scene.routes().items():
        if scene.is_open(cell):
            y, x = arrows_place(cell, view)
            texture, _ = canvas.palette.swatch(ink)
            canvas.write(y, x - reach, (2 * reach + 1) * texture, ink)


def _mark_trail(canvas: Canvas, scene: Scene, view: Viewport) -> None:
    beside_arrow = ARROWS_FROM <= view.cell_size < NUMBERS_FROM and scene.policy is not None
    for cell in filter(scene.is_open, scene.trail):
        y, x = letter_place(cell, view)
        canvas.write(y, x - beside_arrow, trail_dot(canvas.palette))


def _rule_borders(canvas: Canvas, view: Viewport, rows: Ints, columns: Ints) -> None:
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
