"""The keys for looking, editing and steering."""

from fractions import Fraction
from typing import ClassVar

from textual.binding import BindingType

from mbrl_core.maze.grid import MOVES, WALL
from mbrl_core.maze.maze import Maze
from mbrl_core.run.scales import scale_for
from mbrl_core.world import Cell
from tui.app import keys, steering
from tui.app.chart_panel import following_scale
from tui.app.messages import not_done
from tui.app.player import ONLY_MAZES, Player
from tui.app.step_keys import StepKeys
from tui.drawing.painting.viewport import Viewport, clamped
from tui.drawing.scenes.board import board_of
from tui.drawing.scenes.overlays import OVERLAYS


class Controls(StepKeys, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        *keys.OVERLAY,
        *keys.LOOK,
        *keys.EDIT,
        *keys.WHILE_EDITING,
        *keys.STEER,
        *keys.INSIDE,
        *keys.WHILE_INSIDE,
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A key that is declined here goes on to the screen and the app."""
        if action in ("paint_lower", "stay"):
            return self.view.brush is not None
        return super().check_action(action, parameters)

    def action_overlay(self, index: int) -> None:
        overlay = OVERLAYS[index]
        self.view.overlay = None if self.view.overlay is overlay else overlay
        self._show_world()

    def action_routes(self) -> None:
        self.view.routes = not self.view.routes
        self._show_world()

    def action_race(self) -> None:
        self.view.race, self.view.update = not self.view.race, None
        self._show_world()

    def action_table(self) -> None:
        self.view.table, self.view.race = not self.view.table, False
        self.view.update = None
        self.session.tell("")

    def action_scale(self) -> None:
        if frame := self.session.frame:
            self.view.scale = following_scale(scale_for(frame.of(0).world, self.view.scale).name)
        self.session.tell("")

    def action_dots(self) -> None:
        self.view.dots = not self.view.dots
        self.session.tell("")

    def action_method(self, by: int) -> None:
        self.view.shown = (self.view.shown + by) % len(self.session.setup.methods)
        if self.view.update is not None:
            self.view.update = 0
        self.session.tell("")

    def action_zoom(self, closer: bool) -> None:
        self._look(self.world.viewport.zoomed(closer, self._focus()))

    def action_whole(self) -> None:
        self.view.following = True
        self._look(Viewport.whole(self.world.viewport.shape, self.world.viewport.size))

    async def action_move(self, down: int, across: int) -> None:
        if self.view.steering and (down, across) in MOVES:
            await steering.press(self.session, MOVES.index((down, across)))
            return
        viewport = self.world.viewport
        if self.view.cursor is None:
            stride = 2 * max(min(viewport.size) // 16, 1)
            self._pan(down * stride, across * stride)
        else:
            row, column = self.view.cursor
            self._put_cursor(clamped((row + down, column + across), viewport.shape))

    def action_inspect(self) -> None:
        if self.view.cursor is None:
            self._put_cursor(self._focus())
        else:
            self.action_leave()

    def action_next_outcomes(self) -> None:
        self.view.turn += 1
        self._show_world()

    def action_leave(self) -> None:
        if self.view.cursor is None:
            self.view.update = None
        self.view.cursor = self.view.brush = None
        self.view.following, self.view.steering = True, False
        self._show_world()

    def action_edit(self) -> None:
        if self.view.brush is not None:
            self.action_leave()
            return
        if not isinstance(self.session.setup.world, Maze):
            self.session.tell(not_done(ONLY_MAZES))
            return
        self.view.brush, self.view.steering, self.view.update = WALL, False, None
        self.session.set_mode("paused")
        if self.view.cursor is None:
            self.action_inspect()
        while self.world.viewport.cell_size == 1:  # where the mouse cannot tell cells apart
            self._look(self.world.viewport.zoomed(True, self._focus()))

    def action_paint(self, symbol: str) -> None:
        if self.view.brush is None or (cell := self.view.cursor) is None:
            is_maze = isinstance(self.session.setup.world, Maze)
            self.session.tell("Press e to edit the maze." if is_maze else not_done(ONLY_MAZES))
            return
        self.view.brush = symbol
        self._edit(cell, symbol)

    action_paint_lower = action_paint

    def action_stay(self) -> None:
        self.session.tell("Press e to stop editing first.")

    def action_undo(self) -> None:
        self.session.command(Player.unsteer if self.view.steering else Player.undo)

    def action_steer(self) -> None:
        was_steering = self.view.steering
        self.action_leave()
        self.view.steering, self.view.update = not was_steering, None
        self.session.set_mode("paused")

    def _edit(self, cell: Cell, symbol: str) -> None:
        self.session.command(lambda player: player.edit(cell, symbol))

    def _focus(self) -> Cell:
        """The cursor or else the agent, unless the user has panned away from it."""
        frame, viewport = self.session.frame, self.world.viewport
        shown = frame and frame.of(self.view.shown)
        cell = self.view.cursor or (shown and board_of(shown.world).cell(shown.agent))
        return cell if cell and (self.view.following or viewport.shows(cell)) else viewport.centre

    def _put_cursor(self, cell: Cell) -> None:
        self.view.cursor, self.view.following = cell, True
        self._show_world()

    def _pan(self, down: int, across: int) -> None:
        self.view.following = self.world.viewport.is_whole
        self._look(self.world.viewport.panned(down, across))

    def _look(self, viewport: Viewport) -> None:
        self.world.viewport = viewport
        self.view.zoom = Fraction(0) if viewport.is_whole else viewport.scale
        self._show_world()

    def _show_world(self) -> None:
        self.view.table = False
        self.session.tell("")
