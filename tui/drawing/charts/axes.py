"""A chart's two axes: where a figure or a step is drawn, and which of them are labelled."""

from collections.abc import Iterator
from itertools import count
from math import ceil, floor, log10
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mbrl_core.arrays import Floats
from mbrl_core.run.scales import GAP, CurveScale
from mbrl_core.text import compact

GUTTER = 6
"""Columns for a label such as `99.8%`, and the axis."""
_ALWAYS_LABELLED = 5
"""So many of a scale's ticks get a row of their own if there are that many rows."""
_TALL = 9
"""Early policies lose reward. A chart of so many rows spares one or two for shares below 0."""
_TICK_SPACING = 7


class FigureAxis(NamedTuple):
    """Each label is exactly on its row, counted from the top. The scale holds in between."""

    scale: CurveScale
    heights: list[float]
    rows: list[int]
    labels: dict[int, str]

    @classmethod
    def fit(cls, scale: CurveScale, n_rows: int, low: float, high: float) -> "FigureAxis":
        if not scale.ticks:
            even = _even_ticks(low, high, n_rows)
            return cls(scale, [*even.values()], [*even], {r: compact(t) for r, t in even.items()})
        ticks, bottom = scale.ticks, 0.0
        if low < 0 and n_rows >= _TALL:
            bottom = -0.99 if scale is GAP else -0.25
        top, lowest = scale.height([max(ticks), bottom])
        by_row = {0: max(ticks)}
        for rank, tick in enumerate(ticks):
            row = round((n_rows - 1) * (top - scale.height(tick)) / (top - lowest))
            above = max((r for r, other in by_row.items() if other > tick), default=-1)
            below = min((r for r, other in by_row.items() if other < tick), default=n_rows)
            if rank < _ALWAYS_LABELLED and scale is GAP:
                row = max(row, above + 1)
            if tick > bottom:  # The last row is kept for the bottom.
                below = min(below, n_rows - 1)
            if above < row < below:
                by_row[row] = tick
        labels = {row: f"{100 * tick:g}%" for row, tick in by_row.items()}
        if low < bottom - 0.01 and n_rows - 1 in labels:
            labels[n_rows - 1] = "≤" + labels[n_rows - 1]
        if high > 1.01:
            labels[0] = "≥100%"
        by_row.setdefault(n_rows - 1, bottom)
        rows = sorted(by_row, reverse=True)
        return cls(scale, scale.height([by_row[row] for row in rows]).tolist(), rows, labels)

    def place(self, figures: ArrayLike) -> Floats:
        """The row of each, with its fraction. What lies beyond the axis is at its edge."""
        return np.asarray(np.interp(self.scale.height(figures), self.heights, self.rows))


def _even_ticks(low: float, high: float, n_rows: int) -> dict[int, float]:
    """Round numbers that take in 0, `low` and `high`, by row.

    They are equally many rows apart, or a straight curve would bend. Of the ways to do so, this
    takes the one that draws the curves tallest, and then the one with the most labels.
    """
    if low == high == 0:  # Nothing is lost yet.
        high = 1
    span = max(high, 0) - min(low, 0)
    low = low if -low > span / (2 * n_rows) else 0  # Under half a row is not worth a stretch.
    choices = []
    for most in range(1, max(1, min((n_rows - 1) // 2, 6)) + 1):
        interval = next(_round_numbers(span / most, (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)))
        first, last = floor(low / interval), max(1, ceil(high / interval))
        if apart := (n_rows - 1) // (last - first):
            choices.append((apart / interval, last - first, first, apart, interval))
    _, stretches, first, apart, interval = max(choices, default=(0, 1, 0, n_rows - 1, span))
    return {n_rows - 1 - k * apart: (first + k) * interval for k in range(stretches + 1)}


def _round_numbers(least: float, digits: tuple[float, ...] = (1, 2, 5)) -> Iterator[float]:
    """Each digit times each power of ten, from `least` up."""
    numbers = (digit * 10.0**power for power in count(floor(log10(least))) for digit in digits)
    return (number for number in numbers if number >= least)


def axis_end(step: int, budget: int, every: int) -> int:
    """The step axis follows the run in leaps, as one that crept would move the whole chart."""
    end = int(next(_round_numbers(max(step, 4 * every), (1, 1.5, 2, 3, 5, 7))))
    return min(end, budget) if step <= budget else end


def step_axis(columns: int, last_step: int) -> tuple[str, str]:
    """The horizontal axis, and its labels."""
    per_step = (columns - 1) / last_step
    interval = int(next(_round_numbers(max(1, _TICK_SPACING / per_step))))
    rule, labels = ["─"] * columns, "steps".rjust(GUTTER - 1)
    for step in range(0, last_step + 1, interval):
        column, label = round(step * per_step), compact(step)
        rule[column] = "┬"
        left = GUTTER + min(column - len(label) // 2, columns - len(label))
        if left > len(labels):
            labels = labels.ljust(left) + label
    return "└".rjust(GUTTER) + "".join(rule), labels.ljust(GUTTER + columns)
