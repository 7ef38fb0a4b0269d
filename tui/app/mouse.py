"""The mouse on the world: a click inspects or paints, a drag pans or paints, the wheel zooms."""

from textual import events

from mbrl_core.maze.grid import FREE
from mbrl_core.world import Cell
from tui.app.controls import Controls

_RIGHT_BUTTON = 3


class MouseControls(Controls):
    _is_held = _has_dragged = False

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.world.region.contains_point(event.screen_offset):
            self._is_held, self._has_dragged = True, False
            self.capture_mouse()
            if self.view.brush:
                self._point(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._is_held and self.view.brush:
            self._point(event)
        elif self._is_held and (event.delta_x or event.delta_y):
            self._has_dragged = True
            self._pan(-2 * event.delta_y, -event.delta_x)  # A character is two pixels tall.

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._is_held and not self._has_dragged and not self.view.brush:
            self._point(event)
        self._is_held = False
        self.release_mouse()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, closer=True)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, closer=False)

    def _point(self, event: events.MouseEvent) -> None:
        if pointed := self._under(event):
            self.view.shown, cell = pointed
            self.view.cursor = cell
            self.view.following = False  # The picture must not scroll from under the mouse.
            if self.view.brush:
                self._edit(cell, FREE if event.button == _RIGHT_BUTTON else self.view.brush)
            self.session.tell("")

    def _wheel(self, event: events.MouseEvent, closer: bool) -> None:
        """The cell under the mouse keeps its place on the screen."""
        if not self.world.region.contains_point(event.screen_offset):
            return
        viewport, pointed = self.world.viewport, self._under(event)
        cell = pointed[1] if pointed else viewport.centre
        zoomed = viewport.zoomed(closer, cell)
        (y, x), (to_y, to_x) = zoomed.corner(cell), viewport.corner(cell)
        self.view.following = zoomed.is_whole
        self._look(zoomed.panned(y - to_y, x - to_x))

    def _under(self, event: events.MouseEvent) -> tuple[int, Cell] | None:
        inside = self.world.content_region
        if not inside.contains_point(event.screen_offset):
            return None
        return self.world.method_and_cell_at(*event.screen_offset - inside.offset)
