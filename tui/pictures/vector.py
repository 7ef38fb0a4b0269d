"""A screenful as SVG. Rich's own export leaves seams between blocks, and fetches its font."""

from collections import defaultdict
from html import escape
from itertools import groupby

from tui.pictures.glyphs import BASELINE, FONT_SIZE, HEIGHT, WIDTH, Box, Glyph, Rgb, Screenful


def to_svg(screen: Screenful) -> bytes:
    papers, inks, letters = defaultdict[Rgb, list[Box]](list), defaultdict[Rgb, list[Box]](list), []
    for y, row in enumerate(screen):
        for paper, run in groupby(enumerate(row), lambda placed: placed[1].paper):
            columns = [x for x, _ in run]
            papers[paper].append((columns[0] * WIDTH, y * HEIGHT, len(columns) * WIDTH, HEIGHT))
        for x, glyph in enumerate(row):
            left, top = x * WIDTH, y * HEIGHT
            inks[glyph.ink] += [(left + a, top + b, w, h) for a, b, w, h in glyph.boxes or ()]
            if glyph.boxes is None:
                letters.append(_letter(glyph, left, top))
    width, height = len(screen[0]) * WIDTH, len(screen) * HEIGHT
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" '
        f'font-size="{FONT_SIZE}" shape-rendering="crispEdges">',
        *(_path(colour, boxes) for colour, boxes in (*papers.items(), *inks.items()) if boxes),
        *letters,
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _letter(glyph: Glyph, left: int, top: int) -> str:
    style = _fill(glyph.ink) + ' font-weight="bold"' * glyph.bold
    return f'<text x="{left}" y="{top + BASELINE}" {style}>{escape(glyph.char)}</text>'


def _path(colour: Rgb, boxes: list[Box]) -> str:
    outline = "".join(f"M{x} {y}h{width}v{height}h-{width}z" for x, y, width, height in boxes)
    return f'<path {_fill(colour)} d="{outline}"/>'


def _fill(colour: Rgb) -> str:
    return f'fill="#{bytes(colour).hex()}"'
