"""How a panel is shared among the worlds of a race, and how their pictures are joined."""

from itertools import chain
from math import ceil
from typing import NamedTuple

from tui.drawing.painting.canvas import Row
from tui.drawing.painting.viewport import Pair, Viewport, fitting_scale

_SMALLEST_PICTURE = 22
"""A world that needs more pixels than this on its longer side is not drawn with fewer."""


class Tiling(NamedTuple):
    """Equal tiles, each of `width` by `height` characters."""

    down: int
    across: int
    width: int
    height: int
    top: int = 0
    """The blank lines above them."""

    @property
    def tiles(self) -> int:
        return self.down * self.across

    @property
    def picture(self) -> Pair:
        """The pixels left for a world, under its heading and beside a gap."""
        return 2 * max(self.height - 1, 1), max(self.width - 1, 1)


def tile(shape: Pair, methods: int, width: int, height: int) -> Tiling:
    """As many of the methods as fit, and then as large as they can be."""

    def merit(tiling: Tiling) -> tuple[int, float, int]:
        scale = fitting_scale(shape, tiling.picture)
        legible = scale * max(shape) >= min(_SMALLEST_PICTURE, 2 * max(shape))
        fits = legible and tiling.width >= _SMALLEST_PICTURE
        return min(tiling.tiles, methods) if fits else 0, float(scale), -tiling.tiles

    tilings = [
        Tiling(down, across, width // across, height // down)
        for down in range(1, methods + 1)
        for across in range(1, ceil(methods / down) + 1)
    ]
    best = max(tilings, key=merit)
    # A world stays close to its heading, and the spare lines go around all the tiles.
    snug = min(best.height, 2 + ceil(Viewport.whole(shape, best.picture).extent[0] / 2))
    return best._replace(height=snug, top=(height - best.down * snug) // 2)


def in_bands(tiles: list[list[Row]], across: int) -> list[Row]:
    """Pictures of one size as one picture, with `across` of them side by side."""
    bands = (tiles[first : first + across] for first in range(0, len(tiles), across))
    return [list(chain(*parts)) for band in bands for parts in zip(*band, strict=True)]
