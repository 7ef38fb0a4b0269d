"""The chart of runs that are under way."""

from collections.abc import Sequence

from rich.text import Text

from mbrl_core.run.scales import BY_REGRET, CurveScale
from mbrl_core.run.snapshot import CHANGED, Event, Snapshot
from mbrl_core.styles import method_styles
from tui.drawing.charts.chart import Mark, Series, draw_chart
from tui.drawing.look import Look


def draw_runs(
    snapshots: Sequence[Snapshot],
    shown: int,
    size: tuple[int, int],
    look: Look,
    scale: CurveScale,
    last_step: int,
) -> list[Text]:
    """A curve for each run. The one that is shown stands out, and its events are marked."""
    styles = method_styles(run.method for run in snapshots)
    origin = [0] if scale is BY_REGRET else []  # Nothing is lost before the first step.
    series = [
        Series(
            run.method,
            style,
            [*origin, *(point.step for point in run.curve)],
            [*origin, *(scale.figure(point) or 0 for point in run.curve)],
        )
        for run, style in zip(snapshots, styles, strict=True)
    ]
    marks = list(map(_mark, snapshots[shown].events))
    return draw_chart(
        series, *size, look, last_step=last_step, scale=scale, marks=marks, highlight=shown
    )


def _mark(event: Event) -> Mark:
    """`first reached G` is G, and `switched to interval estimation` is switched."""
    words = event.text.split()
    word = words[-1] if words[0] in ("first", "the") else words[0]
    return Mark(event.step, word, event.text == CHANGED)
