"""How the screen is shared out: the world takes what it can use, and the other panels the rest.

A tall or square world stands beside the other panels, and a wide one above them.
"""

from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import NULL_REGION, Region

from tui.app.view import View
from tui.drawing.painting.pixels import ARROWS_FROM, BORDERS_FROM
from tui.drawing.painting.viewport import Pair, Viewport, fitting_scale

BORDER = 2
_SIDE_WIDTHS = {120: 66, 78: 38, 0: 26}
"""The least width of the side panels, by the screen's."""
_INSPECTOR_BLOCKS = {66: 1, 38: 2, 0: 3}
"""How many blocks the inspector's columns break into, by its width."""
_SWEEP_WIDTHS, _SWEEP_HEIGHT = {160: 84, 120: 50, 100: 44, 0: 38}, 15
_SMALLEST_SWEPT = 20
_MOST_ACTIONS = 8
_USUAL_TABLE, _FULL_TABLE, _NARROWEST = 72, 92, 32
"""Widths: of the usual table, of the one with every column, and of the least useful panel."""
_ROOMY_WORLD, _KEY_WIDTH = 44, 130
_SMALLEST_CHART, _GOOD_CHART = 7, 9


class Contents(NamedTuple):
    """What the panels must hold."""

    shape: Pair
    methods: int
    actions: int

    @property
    def table_height(self) -> int:
        return BORDER + 1 + self.methods

    def inspector_height(self, width: int) -> int:
        block = 1 + min(self.actions, _MOST_ACTIONS)
        return BORDER + block * _for_width(width, _INSPECTOR_BLOCKS)


class Arrangement(NamedTuple):
    """Each panel's place, with its border. One with no area is hidden."""

    world: Region = NULL_REGION
    chart: Region = NULL_REGION
    table: Region = NULL_REGION
    inspector: Region = NULL_REGION
    key_lines: int = 0
    """The lines under the world that are given to the key to its symbols."""
    sweep: Region = NULL_REGION

    @property
    def regions(self) -> tuple[Region, ...]:
        return self.world, self.chart, self.table, self.inspector, self.sweep


def arrange(width: int, height: int, contents: Contents, view: View) -> Arrangement:
    screen = Region(0, 0, width, height)
    if view.update is not None:
        return _inside_a_step(screen, contents, view)
    if view.race:
        return Arrangement(screen)
    if view.table:
        blocks = ceil((_FULL_TABLE) / max(width, _NARROWEST))
        rows = min(
            BORDER + blocks * (1 + contents.methods), max(height - _SMALLEST_CHART, height // 2)
        )
        return Arrangement(NULL_REGION, *screen.split_horizontal(height - rows))
    beside = max(width - _for_width(width, _SIDE_WIDTHS), 0), height
    above = width, height - max(contents.table_height, _GOOD_CHART)
    if_above, if_beside = (_fit(contents.shape, *room).scale for room in (above, beside))
    is_wide = contents.shape[1] >= 2 * contents.shape[0]
    has_room = width >= 2 * _NARROWEST and above[1] > BORDER
    if has_room and if_above >= 1 and (if_above > if_beside or (if_above == if_beside and is_wide)):
        return _world_above(screen, above[1], contents, view)
    return _world_beside(screen, beside[0], contents, view)


class _Fit(NamedTuple):
    scale: Fraction
    width: int
    height: int
    key_lines: int


@lru_cache(maxsize=16)
def _fit(shape: Pair, width: int, height: int) -> _Fit:
    """The panel that a whole world needs. Its key gets lines unless the picture would suffer."""
    key_lines = min(ceil(_KEY_WIDTH / max(width, 1)), 3)
    full, keyed = ((2 * (height - BORDER - n), width - BORDER) for n in (0, key_lines))
    if fitting_scale(shape, keyed) < min(fitting_scale(shape, full), Fraction(ARROWS_FROM)):
        keyed, key_lines = full, 0
    whole = Viewport.whole(shape, keyed)
    down, across = whole.extent
    return _Fit(whole.scale, across + BORDER, ceil(down / 2) + BORDER + key_lines, key_lines)


def _world_beside(screen: Region, widest: int, contents: Contents, view: View) -> Arrangement:
    scale, width, height, key_lines = _fit(contents.shape, widest, screen.height)
    world, side = screen.split_vertical(min(max(width, _ROOMY_WORLD), widest))
    inspector = NULL_REGION
    under_world, in_side = map(contents.inspector_height, (world.width, side.width))
    if scale >= 1 and height + under_world <= screen.height:
        world, inspector = world.split_horizontal(screen.height - under_world)
    elif view.cursor or side.height - contents.table_height - in_side >= _GOOD_CHART:
        rest = side.height - in_side
        side, inspector = side.split_horizontal(rest if rest > BORDER + 1 else 0)
    rows = contents.table_height
    if not (view.cursor and inspector.x):  # An inspector that was asked for comes before the chart.
        rows = min(rows, max(side.height - _SMALLEST_CHART, side.height // 2))
    chart_height = side.height - rows if side.height - rows >= _SMALLEST_CHART else 0
    return Arrangement(world, *side.split_horizontal(chart_height), inspector, key_lines)


def _world_above(screen: Region, tallest: int, contents: Contents, view: View) -> Arrangement:
    _, width, height, key_lines = _fit(contents.shape, screen.width, tallest)
    world, below = screen.split_horizontal(height)
    table_width = min(_USUAL_TABLE, screen.width * 11 // 20)
    spare = screen.width - table_width
    row = max(contents.table_height, contents.inspector_height(spare))
    if below.height - row >= _GOOD_CHART + BORDER:
        chart, bottom = below.split_horizontal(below.height - row)
        return Arrangement(world, chart, *bottom.split_vertical(table_width), key_lines)
    chart, table = below.split_vertical(spare)
    inspector, margin = NULL_REGION, screen.width - max(width, _KEY_WIDTH // 2 + BORDER)
    if table.height >= contents.table_height + contents.inspector_height(table_width):
        table, inspector = table.split_horizontal(contents.table_height)
    elif margin >= _NARROWEST and contents.inspector_height(margin) <= height:
        world, inspector = world.split_vertical(screen.width - margin)
    elif view.cursor:
        table, inspector = NULL_REGION, table
    return Arrangement(world, chart, table, inspector, key_lines)


def _inside_a_step(screen: Region, contents: Contents, view: View) -> Arrangement:
    """The world is seen from close, so it may take any shape. A flat one goes on top."""
    side_width = _for_width(screen.width, _SWEEP_WIDTHS)
    beside = _fit(contents.shape, screen.width - side_width, screen.height).scale
    above, _, height, _ = _fit(contents.shape, screen.width, screen.height - _SWEEP_HEIGHT)
    if (above >= beside and above >= BORDERS_FROM) or screen.width < side_width + _SMALLEST_SWEPT:
        rest = max(screen.height - _SWEEP_HEIGHT, 0)
        world, sweep = screen.split_horizontal(min(height, rest) if above >= BORDERS_FROM else rest)
    else:
        world, sweep = screen.split_vertical(screen.width - side_width)
    inspector = NULL_REGION
    if view.cursor and (rest := world.height - contents.inspector_height(world.width)) > BORDER:
        world, inspector = world.split_horizontal(rest)
    return Arrangement(world, inspector=inspector, key_lines=1, sweep=sweep)


def _for_width(width: int, by_width: dict[int, int]) -> int:
    return next(choice for least, choice in by_width.items() if width >= least)
