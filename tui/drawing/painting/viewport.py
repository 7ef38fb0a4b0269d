"""Which part of a world a panel shows, and how large.

A pixel is half a character, one column wide, and so about square. The whole world at some scale
is a picture of pixels, and a viewport is a window on that picture.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import ceil, floor
from typing import TypeVar

import numpy as np

from mbrl_core.arrays import Ints
from mbrl_core.world import Cell

Pair = tuple[int, int]
"""(down, across)."""

Index = TypeVar("Index", int, Ints)

LARGEST_CELL = 16
_ZOOMS = (
    *(Fraction(1, 2**n) for n in (4, 3, 2, 1)),
    *map(Fraction, (1, 2, 4, 6, 8, 12, LARGEST_CELL)),
)


def fitting_scale(shape: Pair, size: Pair) -> Fraction:
    """The most pixels per cell at which a whole world fits in `size` pixels.

    From 1 up it is an integer. From 4 up it is even, so that no cell straddles a character.
    """
    scale = min(Fraction(max(pixels, 1), cells) for pixels, cells in zip(size, shape, strict=True))
    if scale < 4:
        return scale if scale < 1 else Fraction(floor(scale))
    return Fraction(min(2 * floor(scale / 2), LARGEST_CELL))


def clamped(cell: Cell, shape: Pair) -> Cell:
    return min(max(cell[0], 0), shape[0] - 1), min(max(cell[1], 0), shape[1] - 1)


@dataclass(frozen=True)
class Viewport:
    shape: Pair
    """The world, in cells."""
    size: Pair
    """The window, in pixels."""
    scale: Fraction
    """Pixels per cell."""
    origin: Pair = (0, 0)
    """The picture's pixel at the window's top left; negative where the picture is the smaller."""

    @classmethod
    def whole(cls, shape: Pair, size: Pair) -> "Viewport":
        return cls(shape, size, fitting_scale(shape, size)).panned(0, 0)

    @classmethod
    def snug(cls, shape: Pair, scale: Fraction, least_width: int = 0) -> "Viewport":
        """The smallest window of whole characters that shows the whole world at this scale."""
        size = 2 * ceil(shape[0] * scale / 2), max(ceil(shape[1] * scale), least_width)
        return cls(shape, size, scale).panned(0, 0)

    @cached_property
    def cell_size(self) -> int:
        """The side of a cell in pixels, and 1 where cells share a pixel."""
        return ceil(self.scale)

    @property
    def whole_scale(self) -> Fraction:
        return fitting_scale(self.shape, self.size)

    @property
    def is_whole(self) -> bool:
        return self.scale <= self.whole_scale

    @property
    def extent(self) -> Pair:
        """The whole picture, in pixels."""
        return ceil(self.shape[0] * self.scale), ceil(self.shape[1] * self.scale)

    @property
    def centre(self) -> Cell:
        """The cell in the middle of the window."""
        return self._cell(self.size[0] // 2, self.size[1] // 2)

    def corner(self, cell: tuple[Index, Index]) -> tuple[Index, Index]:
        """The window's pixel at the top left of a cell, or of many; maybe outside the window."""
        pixels, cells = self.scale.as_integer_ratio()
        y, x = (((index + 1) * pixels + cells - 1) // cells - self.cell_size for index in cell)
        return y - self.origin[0], x - self.origin[1]

    def middle(self, cell: tuple[Index, Index]) -> tuple[Index, Index]:
        """The line and column of the character nearest the middle of a cell, or of many."""
        y, x = (pixel + (self.cell_size - 1) // 2 for pixel in self.corner(cell))
        return y // 2, x

    def shows(self, cell: Cell) -> bool:
        return all(
            0 <= pixel < size for pixel, size in zip(self.corner(cell), self.size, strict=True)
        )

    def cell_at(self, y: int, x: int) -> Cell | None:
        """The cell under a pixel of the window, if the world reaches there."""
        row, column = self._cell(y, x)
        in_window = 0 <= y < self.size[0] and 0 <= x < self.size[1]
        in_world = 0 <= row < self.shape[0] and 0 <= column < self.shape[1]
        return (row, column) if in_window and in_world else None

    def edges(self, axis: int) -> Ints:
        """Along an axis, the first cell of each pixel that shows the world, and of the next."""
        first = max(self.origin[axis], 0)
        last = min(self.origin[axis] + self.size[axis], self.extent[axis])
        cells = np.arange(first, last + 1) * self.scale.denominator // self.scale.numerator
        return np.minimum(cells, self.shape[axis])

    def panned(self, down: int, across: int) -> "Viewport":
        """Moved by so many pixels, but never off the picture."""
        y, x = (
            (extent - size) // 2 if extent <= size else min(max(start + by, 0), extent - size)
            for start, by, extent, size in zip(
                self.origin, (down, across), self.extent, self.size, strict=True
            )
        )
        return replace(self, origin=(y + y % 2, x))  # cells must not straddle characters

    def centred(self, cell: Cell) -> "Viewport":
        y, x = self.corner(cell)
        half = self.cell_size // 2
        return self.panned(y + half - self.size[0] // 2, x + half - self.size[1] // 2)

    def following(self, cell: Cell) -> "Viewport":
        """Centred on a cell, but only once it nears an edge: scrolling redraws everything."""
        origin, centred = list(self.origin), self.centred(cell).origin
        for axis, (pixel, size) in enumerate(zip(self.corner(cell), self.size, strict=True)):
            if not size // 8 <= pixel <= size - size // 8 - self.cell_size:
                origin[axis] = centred[axis]
        return replace(self, origin=(origin[0], origin[1]))

    def framing(self, first: Cell, last: Cell) -> "Viewport":
        """As close as shows the cells between two corners, but at most 2 pixels to a cell."""
        span = last[0] - first[0] + 1, last[1] - first[1] + 1
        most = min(fitting_scale(span, self.size), Fraction(2))
        scale = max([self.whole_scale, *(scale for scale in _ZOOMS if scale <= most)])
        if scale == self.scale and self.shows(first) and self.shows(last):
            return self
        return replace(self, scale=scale).centred(
            ((first[0] + last[0]) // 2, (first[1] + last[1]) // 2)
        )

    def scaled(self, scale: Fraction, cell: Cell) -> "Viewport":
        """At a scale, about a cell, but no further off than shows the whole world."""
        scale = max(scale, self.whole_scale)
        return self if scale == self.scale else replace(self, scale=scale).centred(cell)

    def zoomed(self, closer: bool, cell: Cell) -> "Viewport":
        """One step closer or further, about a cell. The furthest shows the whole world."""
        whole = self.whole_scale
        scales = [whole, *(scale for scale in _ZOOMS if scale > whole)]
        if closer:
            scale = next((scale for scale in scales if scale > self.scale), self.scale)
        else:
            scale = next((scale for scale in reversed(scales) if scale < self.scale), whole)
        return replace(self, scale=scale).centred(cell)

    def resized(self, shape: Pair, size: Pair) -> "Viewport":
        """For another window or world, keeping the zoom and the centre where that makes sense."""
        if (shape, size) == (self.shape, self.size):
            return self
        if shape != self.shape or self.is_whole or self.scale <= fitting_scale(shape, size):
            return Viewport.whole(shape, size)
        return replace(self, size=size).centred(self.centre)

    def _cell(self, y: int, x: int) -> Cell:
        return floor((self.origin[0] + y) / self.scale), floor((self.origin[1] + x) / self.scale)
