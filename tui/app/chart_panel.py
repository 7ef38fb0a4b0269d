"""The panel of learning curves."""

from dataclasses import replace

from textual.geometry import Size

from mbrl_core.run.scales import SCALES, scale_for
from tui.app.frame import Frame
from tui.app.panel import Panel
from tui.app.view import View
from tui.drawing.charts.axes import axis_end
from tui.drawing.charts.run_chart import draw_runs
from tui.drawing.typesetting.fitting import dim


class ChartPanel(Panel):
    _drawn: object = None

    def draw(self, frame: Frame, view: View, size: Size) -> None:
        schedule, shown = frame.setup.schedule, frame.of(view.shown)
        scale = scale_for(shown.world, view.scale)
        end = axis_end(frame.status.step, schedule.steps, schedule.every)
        curves = [(snapshot.method, snapshot.curve) for snapshot in frame.snapshots]
        inputs = curves, shown.events, shown.measure, schedule, end, scale, view.shown, view.dots
        if self._drawn == (inputs, size):
            return
        self._drawn = inputs, size
        look = self.look if view.dots else replace(self.look, has_braille=False)
        self.show(draw_runs(frame.snapshots, view.shown, size, look, scale, end))
        if shown.measure is None or not shown.curve:
            hint = f"first evaluation at step {schedule.every:,}"
            self.entitle("learning curves" if scale.ticks else scale.name, "", dim(hint))
            return
        name, _, detail = scale.label(shown.measure).partition(", ")
        hint = (
            f"{scale.meaning} · l: {following_scale(scale.name)}" if size.width > 40 else "l: scale"
        )
        self.entitle(name, detail, dim(hint))


def following_scale(name: str) -> str:
    names = list(SCALES)
    return names[(names.index(name) + 1) % len(names)]
