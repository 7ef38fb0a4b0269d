"""From pixels to characters: two pixels to a character, with room for writing on top."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from rich.segment import Segment

from mbrl_core.arrays import Ints
from tui.drawing.colours.inks import INKS, Ink
from tui.drawing.colours.palette import Palette

Inks = Ints
"""An ink for each pixel or character."""
Row = list[Segment]


class Canvas:
    """Characters, each with a foreground and a background ink."""

    def __init__(self, pixels: Inks, palette: Palette) -> None:
        self.palette = palette
        fold = _fold_to_textures if palette.textured else _fold_to_half_blocks
        self.glyphs, self.foreground, self.background = fold(pixels[0::2], pixels[1::2], palette)
        self.height, self.width = self.glyphs.shape

    def stamp(
        self, y: int | Ints, x: int | Ints, glyph: int | Ints, ink: int | None = None
    ) -> None:
        """Put characters at many places at once, over what is there or on `ink`."""
        y, x, glyph = np.broadcast_arrays(*map(np.atleast_1d, (y, x, glyph)))
        inside = (y >= 0) & (y < self.height) & (x >= 0) & (x < self.width)
        places = y[inside], x[inside]
        if ink is not None:
            self.background[places] = ink
        self.glyphs[places] = glyph[inside]
        self.foreground[places] = self.palette.text_on[self.background[places]]

    def write(self, y: int, x: int, text: str, ink: int | None = None) -> None:
        self.stamp(y, x + np.arange(len(text)), np.array([ord(char) for char in text]), ink)

    def rows(self) -> list[Row]:
        cells = np.stack([self.glyphs, self.foreground, self.background], axis=1).astype("<u4")
        return [_segments(row.tobytes(), self.palette) for row in cells]


@lru_cache(maxsize=512)  # Most rows are the same from one frame to the next.
def _segments(row: bytes, palette: Palette) -> Row:
    """A segment for each run of characters in the same inks."""
    glyphs, fronts, backs = np.frombuffer(row, "<u4").reshape(3, -1)
    text = glyphs.tobytes().decode("utf-32-le")
    changes = (fronts[1:] != fronts[:-1]) | (backs[1:] != backs[:-1])
    starts = [0, *(np.flatnonzero(changes) + 1).tolist()]
    runs = [text[start:end] for start, end in pairwise([*starts, len(text)])]
    styles = map(palette.style, fronts[starts].tolist(), backs[starts].tolist())
    return list(map(Segment, runs, styles))


def _fold_to_half_blocks(top: Inks, bottom: Inks, palette: Palette) -> tuple[Inks, Inks, Inks]:
    # Only a background can be the terminal's own colour, so the outside is always that.
    hanging = top == Ink.OUTSIDE
    glyphs = np.where(top == bottom, ord(" "), np.where(hanging, ord("▄"), ord("▀")))
    return glyphs, np.where(hanging, bottom, top), np.where(hanging, top, bottom)


def _fold_to_textures(top: Inks, bottom: Inks, palette: Palette) -> tuple[Inks, Inks, Inks]:
    """Walls keep their shape, as halves of a character. Otherwise the weightier ink shows."""
    above, below = top == Ink.WALL, bottom == Ink.WALL
    ink = np.where(below | (~above & (top % INKS >= bottom % INKS)), top, bottom)
    walls = np.array([ord(char) for char in (' "_#' if palette.look.ascii else " ▀▄█")])
    plain = ~(above | below) | (ink % INKS >= Ink.OLD_TRAIL)
    glyphs = np.where(plain, palette.textures[ink], walls[above + 2 * below])
    return glyphs, palette.text_on[ink], ink
