"""An experiment's mean curves, for the text chart."""

from rich.text import Text

from mbrl_core.experiment.report.mean_curves import CurvePanel
from tui.drawing.charts.chart import Mark, Series, draw_chart, draw_legend
from tui.drawing.look import Look


def draw_curves(panel: CurvePanel, width: int, height: int, look: Look) -> Text:
    """The chart above its legend."""
    series = [Series(name, panel.styles[name], *curve) for name, curve in panel.curves.items()]
    legend = draw_legend(series, width, look)
    marks = [Mark(step, "changed", is_change=True) for step in panel.change_steps]
    rows = max(height - len(legend), height // 2)
    chart = draw_chart(
        series, width, rows, look, scale=panel.scale, last_step=panel.last_step, marks=marks
    )
    return Text("\n", no_wrap=True).join([*chart, *legend])
