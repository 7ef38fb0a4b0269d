"""The colours of a scene: an ink for each pixel of a viewport."""

import numpy as np
from numpy.typing import NDArray

from mbrl_core.arrays import Flags, Ints
from mbrl_core.world import Cell
from tui.drawing.colours.inks import INKS, ON_PENALTY, SHADES, Ink
from tui.drawing.colours.palette import Palette
from tui.drawing.painting.canvas import Inks
from tui.drawing.painting.viewport import Viewport
from tui.drawing.scenes.scene import GROUND, Scene

ARROWS_FROM, BORDERS_FROM, NUMBERS_FROM = 3, 4, 6
"""The cell sizes, in pixels, that have room for policy arrows, for borders and for numbers."""

_INK_BY_CODE = np.array([GROUND.get(chr(code), Ink.FLOOR) for code in range(128)])
_BLURRED = 8
"""Pixels that pool more cells than this all have much the same share of walls."""
_CROSSHAIR = [pair for reach in (-3, -2, 2, 3) for pair in ((reach, 0), (0, reach))]


def paint(scene: Scene, view: Viewport, palette: Palette) -> Inks:
    pixels = np.full(view.size, Ink.OUTSIDE)
    ground = _ground(scene, view, palette)
    top, left = (max(-start, 0) for start in view.origin)
    bottom, right = top + ground.shape[0], left + ground.shape[1]
    if not palette.has_floor and scene.label is None:
        pixels[max(top - 1, 0) : bottom + 1, max(left - 1, 0) : right + 1] = Ink.WALL
    pixels[top:bottom, left:right] = ground

    cells: dict[Cell, Ink] = {}
    if view.cell_size == 1:  # larger cells show the trail as dots, and keep their colour
        half = len(scene.trail) // 2
        cells |= dict.fromkeys(scene.trail[:half], Ink.OLD_TRAIL)
        cells |= dict.fromkeys(scene.trail[half:], Ink.TRAIL)
    if view.cell_size < NUMBERS_FROM:  # and the largest show a route behind their arrows
        cells |= scene.routes()
    _fill(pixels, view, {cell: ink for cell, ink in cells.items() if scene.is_open(cell)})
    if view.cell_size >= BORDERS_FROM and not palette.textured:
        _draw_borders(pixels, view, np.s_[top:bottom, left:right], palette)
        for cell, ink in ((scene.agent, Ink.AGENT), (scene.cursor, Ink.CURSOR)):
            if cell is not None and view.cell_size >= NUMBERS_FROM:
                _outline(pixels, view, cell, ink)

    if scene.cursor is not None and view.cell_size == 1:
        y, x = view.corner(scene.cursor)
        for down, across in _CROSSHAIR:
            if min(y + down, x + across) >= 0:
                pixels[y + down : y + down + 1, x + across : x + across + 1] = Ink.CURSOR
    return pixels


def _fill(pixels: Inks, view: Viewport, inks: dict[Cell, Ink]) -> None:
    side = view.cell_size
    for cell, ink in inks.items():
        y, x = view.corner(cell)
        if min(y, x) > -side:
            pixels[max(y, 0) : y + side, max(x, 0) : x + side] = ink


def _draw_borders(
    pixels: Inks, view: Viewport, picture: tuple[slice, slice], palette: Palette
) -> None:
    """The last row and column of each cell's pixels are darker, so that cells look like tiles."""
    side, inside = view.cell_size, pixels[picture]
    y, x = ((-1 - max(start, 0)) % side for start in view.origin)
    border = np.zeros(inside.shape, np.bool_)
    border[y::side] = border[:, x::side] = True
    border &= (inside != Ink.WALL) & (inside != Ink.OUTSIDE)
    inside[border] = inside[border] + INKS if palette.has_floor else Ink.BORDER


def _outline(pixels: Inks, view: Viewport, cell: Cell, ink: Ink) -> None:
    """Colour the borders around a cell."""
    middle = (start + view.cell_size // 2 - 1 for start in view.corner(cell))
    y, x = (np.abs(np.arange(size) - at) for size, at in zip(view.size, middle, strict=True))
    pixels[np.maximum.outer(y, x) == view.cell_size // 2] = ink


def _ground(scene: Scene, view: Viewport, palette: Palette) -> Inks:
    """The world and what is known of it, for the pixels that show them."""
    rows, columns = view.edges(0), view.edges(1)
    window = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    rows, columns = rows - rows[0], columns - columns[0]
    inks = _INK_BY_CODE[scene.grid.codes[window]]
    levels = np.full(inks.shape, -1)  # unknown
    if scene.scale is not None and scene.numbers is not None:
        levels = scene.scale.levels(scene.numbers[window], palette.levels)
    elif scene.scale is None and scene.tried is not None:  # 0 is visited, and 1 is all tried.
        levels = np.where(scene.tried[window] > 0, scene.tried[window] == 1, -1)
    if view.scale < 1:
        return _shrink(scene, inks, levels, rows, columns)

    # A cell with room for a `~` has no need of a tint that falsifies its colour.
    tinted = (inks == Ink.PENALTY) & (view.cell_size == 1 or scene.scale is None)
    is_open = (inks == Ink.FLOOR) | (inks == Ink.PENALTY)
    if view.cell_size >= NUMBERS_FROM:  # A letter in the corner is enough to mark a landmark.
        inks[inks == Ink.START] = Ink.FLOOR
        is_open = inks != Ink.WALL
    inks = np.where(is_open & (levels >= 0), _known(scene, levels, tinted), inks)
    return np.asarray(inks[np.ix_(rows[:-1], columns[:-1])])


def _known(scene: Scene, levels: Ints, penalised: Flags) -> Inks:
    """The inks of cells where the learner has acted, by an overlay's levels or else by tries."""
    if scene.scale is None:
        return np.where(penalised, Ink.KNOWN_PENALTY, Ink.VISITED + levels)
    return np.asarray(scene.scale.ramp + levels + ON_PENALTY * penalised)


def _shrink(scene: Scene, inks: Inks, levels: Ints, rows: Ints, columns: Ints) -> Inks:
    """Pool the cells that share a pixel: the mean of their levels, darkened by their walls."""

    def total(numbers: NDArray[np.int64 | np.bool_]) -> Ints:
        by_rows = np.add.reduceat(numbers[: rows[-1]], rows[:-1], axis=0, dtype=np.int64)
        return np.add.reduceat(by_rows[:, : columns[-1]], columns[:-1], axis=1)

    cells = np.outer(np.diff(rows), np.diff(columns))
    known = total(levels >= 0)
    level = (2 * total(levels.clip(min=0)) + known) // (2 * known.clip(min=1))  # rounded
    penalised = 2 * total(inks == Ink.PENALTY) > cells
    unknown = np.where(penalised, Ink.PENALTY, Ink.FLOOR)
    pooled = np.where(known > 0, _known(scene, level, penalised), unknown)
    walls = total(inks == Ink.WALL) / cells
    shade = np.rint(4 * walls).astype(np.int64)
    if cells.min() > _BLURRED:  # Shade them by rank instead.
        rank = np.digitize(walls, np.quantile(walls, (0.4, 0.8)), right=True)
        shade = np.where(shade < SHADES, rank, shade)
    # A thin wall across open space would fade to nothing.
    shade[walls > 3 * walls.mean()] = SHADES
    pooled = np.where(shade >= SHADES, Ink.WALL, pooled + INKS * shade)
    return np.where(2 * total(inks == Ink.PIT) >= cells, Ink.PIT, pooled)
