"""Runs at one step, laid out for a slide: each one's world, a key, and perhaps their curves."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from rich.console import Console
from rich.segment import Segment
from rich.text import Text

from mbrl_core.run.scales import CurveScale
from mbrl_core.run.snapshot import Snapshot
from mbrl_core.styles import method_styles
from mbrl_core.text import printable
from mbrl_core.world import solve
from tui.drawing.charts.run_chart import draw_runs
from tui.drawing.colours.palette import palette_for
from tui.drawing.look import Look
from tui.drawing.painting.canvas import Row
from tui.drawing.painting.legend import draw_key, draw_scale
from tui.drawing.painting.painter import draw_picture
from tui.drawing.painting.pixels import ARROWS_FROM
from tui.drawing.painting.tiles import in_bands
from tui.drawing.painting.viewport import Viewport, fitting_scale
from tui.drawing.readouts.standings import score_now
from tui.drawing.scenes.board import board_of
from tui.drawing.scenes.overlays import ERROR, Overlay
from tui.drawing.scenes.staging import scenes_of
from tui.drawing.typesetting.fitting import dim, flow
from tui.drawing.typesetting.labels import method_label
from tui.pictures.glyphs import Screenful, screenful

MOST_ACROSS = 3
NARROWEST, CHART_HEIGHT = 36, 12
_LONGEST_KEY = 170
"""In characters. Entries come and go during a run, but the room for them stays."""
_LOOK, _CONSOLE = Look(), Console()


@dataclass(frozen=True)
class Poster:
    """The frames of an animated poster all have the same size."""

    size: int
    """The most pixels that a world's longer side may take."""
    overlay: Overlay | None
    routes: bool
    curves: CurveScale | None
    last_step: int
    is_animated: bool

    def draw(self, snapshots: Sequence[Snapshot]) -> Screenful:
        world, palette = snapshots[0].world, palette_for(_LOOK)
        shape = board_of(world).shape
        view = Viewport.snug(shape, fitting_scale(shape, (self.size, self.size)), NARROWEST)
        solution = solve(world) if self.routes or self.overlay is ERROR else None
        close = view.cell_size >= ARROWS_FROM
        scenes = scenes_of(
            snapshots, self.overlay, close=close, routes=self.routes, solution=solution
        )
        styles, tiles = method_styles(run.method for run in snapshots), []
        for run, style, scene in zip(snapshots, styles, scenes, strict=True):
            heading = method_label(run.method, style, False, view.size[1] - 12, _LOOK)
            heading += dim(f"  {score_now(run)}%" if run.curve else "")
            rows = [_row(heading, view.size[1]), *draw_picture(scene, view, palette)]
            tiles.append(list(map(_with_margins, rows)))
        across = ceil(len(tiles) / ceil(len(tiles) / MOST_ACROSS))
        width = across * (view.size[1] + 2) - 2

        title = Text.assemble((printable(world.name), "bold"), f"  step {snapshots[0].step:,}")
        key = flow(draw_key(scenes[0], view, palette), width)
        if self.is_animated:
            lines = ceil(_LONGEST_KEY / width)
            key = [*key, *(Text() for _ in range(lines))][:lines]
        if overlay := self.overlay:
            scale = scenes[0].scale
            ramp = draw_scale(scale, palette, width) if scale else Text(overlay.lacking)
            key = [dim(f"{overlay.name}: {overlay.meaning}"), ramp, *key]
        below = [*key, *self._chart(snapshots, width)]
        top, *bottom = (_with_margins(_row(line, width)) for line in (title, *below))
        return screenful([top, *in_bands(tiles, across), *bottom])

    def _chart(self, snapshots: Sequence[Snapshot], width: int) -> list[Text]:
        if self.curves is None:
            return []
        measure, size = snapshots[0].measure, (width, CHART_HEIGHT)
        title = dim(self.curves.label(measure) if measure else "")
        return [title, *draw_runs(snapshots, 0, size, _LOOK, self.curves, self.last_step)]


def _row(text: Text, width: int) -> Row:
    text.align("center", width)
    return list(text.render(_CONSOLE))


def _with_margins(row: Row) -> Row:
    return [Segment(" "), *row, Segment(" ")]
