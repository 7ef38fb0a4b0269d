"""One curve as characters: in braille dots, eight to a cell, or else in box-drawing lines.

A curve is binned to the chart's columns, so drawing costs the same however long the run.
"""

from itertools import count

import numpy as np

from mbrl_core.arrays import Floats

Stroke = dict[tuple[int, int], str]
"""A character for each row and column that the curve passes through."""

_BLANK_BRAILLE = 0x2800
_DOT_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])


def in_lines(columns: Floats, rows: Floats) -> Stroke:
    first, heights = _binned(columns, rows)
    levels, stroke = np.rint(heights).astype(int).tolist(), Stroke()
    for column, before, row in zip(count(first), levels[:1] + levels, levels):
        leaving, arriving = "──" if row == before else "┘┌" if row < before else "┐└"
        stroke |= {
            (between, column): "│" for between in range(min(before, row) + 1, max(before, row))
        }
        stroke[before, column], stroke[row, column] = leaving, arriving
    return stroke


def in_dots(columns: Floats, rows: Floats, thickness: int = 1, spacing: int = 1) -> Stroke:
    """A `spacing` of more than 1 gives a dotted line."""
    first, heights = _binned(2 * columns + 0.5, 4 * rows + 1)
    ys = np.rint(heights).astype(int)
    # Each column of dots reaches half way to its neighbours, so a steep line has no gaps.
    halfway = (
        np.append(ys[0], (ys[1:] + ys[:-1]) // 2),
        np.append((ys[1:] + ys[:-1] + 1) // 2, ys[-1]),
    )
    tops, bottoms = np.min([ys, *halfway], 0), np.max([ys + thickness - 1, *halfway], 0)
    cells: dict[tuple[int, int], int] = {}
    bits = _DOT_BITS.tolist()
    for x, y, top, bottom in zip(count(first), ys.tolist(), tops.tolist(), bottoms.tolist()):
        if x % spacing:
            continue
        for dot in range(top, bottom + 1) if spacing == 1 else [y]:
            cells[dot // 4, x // 2] = cells.get((dot // 4, x // 2), 0) | bits[dot % 4][x % 2]
    return {cell: chr(_BLANK_BRAILLE + dots) for cell, dots in cells.items()}


def _binned(places: Floats, heights: Floats) -> tuple[int, Floats]:
    """Average the points that share a column, and interpolate the columns that have none."""
    columns = np.rint(places).astype(np.int64)
    points = np.bincount(columns)
    filled = np.flatnonzero(points)
    means = np.bincount(columns, heights)[filled] / points[filled]
    return int(filled[0]), np.interp(np.arange(filled[0], filled[-1] + 1), filled, means)
