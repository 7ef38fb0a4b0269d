"""The panels, each in its place, and what they need of the next frame."""

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.widget import Widget

from mbrl_core.world import Cell
from tui.app.chart_panel import ChartPanel
from tui.app.frame import Frame, Request
from tui.app.layout import BORDER, Arrangement, Contents, arrange
from tui.app.lessons.lesson_panel import LessonPanel
from tui.app.session import Session
from tui.app.setup import Setup
from tui.app.side_panels import InspectorPanel, StatisticsPanel
from tui.app.sweep_panel import SweepPanel
from tui.app.swept_world_panel import SweptWorldPanel
from tui.drawing.look import Look
from tui.drawing.painting.viewport import clamped
from tui.drawing.scenes.board import board_of
from tui.drawing.scenes.overlays import ERROR


class Stage(Widget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self.session, self.view = session, session.view
        self.world = SweptWorldPanel(look, self.view)
        self.side: tuple[ChartPanel | StatisticsPanel | InspectorPanel | SweepPanel, ...] = (
            ChartPanel(look),
            StatisticsPanel(look, session),
            InspectorPanel(look),
            SweepPanel(look),
        )
        self.lesson = LessonPanel(look)
        self._centre: Cell | None = None
        """As last drawn. If the view has another, a lesson or `--view` has set it."""
        self._plan: Arrangement | None = None

    @property
    def spilled_key(self) -> list[Text]:
        """The key to the world's symbols, if there is no room for it under the world."""
        plan = self._plan
        return self.world.key if plan and plan.world and not plan.key_lines else []

    def compose(self) -> ComposeResult:
        yield from (self.world, *self.side, self.lesson)

    def request(self, size: Size) -> Request:
        """What the next frame must bring, to fill a stage of this size."""
        view, plan = self.view, self._arrange(self.session.setup, size)
        maps = tuple(self.world.methods) if plan.world else ()
        solution = view.overlay is ERROR or view.routes
        return Request(view.shown, maps, view.cursor, solution, view.update is not None)

    def draw(self, frame: Frame, size: Size) -> None:
        if "paused" not in (self.session.mode, frame.status.mode) and not frame.status.errand:
            self.view.update = None  # Playing on closes a step.
        plan = self._arrange(frame.setup, size)
        if plan.world:
            self.world.set_class(self.view.brush is not None or self.view.steering, "hands-on")
            self.world.draw(frame, plan.key_lines)
            self.view.centre = self._centre = self.world.viewport.centre
        self.lesson.draw()
        for panel, region in zip(self.side, plan.regions[1:], strict=True):
            if region:
                panel.draw(frame, self.view, _inside(region))

    def _arrange(self, setup: Setup, size: Size) -> Arrangement:
        view, shape, methods = self.view, board_of(setup.world.at(0)).shape, len(setup.methods)
        view.shown %= methods
        view.cursor = view.cursor and clamped(view.cursor, shape)
        size = self.lesson.take_room(size)
        plan = arrange(*size, Contents(shape, methods, setup.world.n_actions), view)
        if plan.world:
            self.world.fit(shape, methods, _inside(plan.world, plan.key_lines))
            if view.centre and view.centre != self._centre:
                self.world.viewport = self.world.viewport.centred(view.centre)
        if plan != self._plan:
            self._plan = plan
            for panel, region in zip((self.world, *self.side), plan.regions, strict=True):
                panel.place(region)
        return plan


def _inside(region: Region, less_lines: int = 0) -> Size:
    return Size(max(region.width - BORDER, 1), max(region.height - BORDER - less_lines, 1))
