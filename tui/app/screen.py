"""The main screen: the stage between its bars, and the keys that control time."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size
from textual.screen import Screen

from tui.app import keys
from tui.app.bars import Footer, StatusBar
from tui.app.frame import Frame, Request
from tui.app.frame_loop import FrameLoop
from tui.app.mouse import MouseControls
from tui.app.session import Session
from tui.drawing.look import Look
from tui.terminal.driver import keys_waiting

_STATUS_AND_KEYS = 2


class MainScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [*keys.TIME]

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self.session = session
        self.status, self.footer = StatusBar(look, id="status"), Footer(look, id="footer")
        self.stage = MouseControls(session, look)

    def compose(self) -> ComposeResult:
        yield from (self.status, self.stage, self.footer)

    def on_mount(self) -> None:
        self.stage.focus()
        self.run_worker(FrameLoop(self.session, self).run())

    def on_resize(self) -> None:
        self.session.on_change()

    @property
    def _stage_size(self) -> Size:
        notice = self.footer.wrap(self.session.notice, self.app.size)
        width, height = self.app.size
        return Size(width, max(height - _STATUS_AND_KEYS - max(len(notice), 1), 1))

    def is_typed_ahead(self) -> bool:
        return keys_waiting(self.app) > 1

    def request(self) -> Request:
        return self.stage.request(self._stage_size)

    def draw_stage(self, frame: Frame) -> None:
        self.stage.draw(frame, self._stage_size)

    def draw_bars(self, frame: Frame) -> None:
        view, mode, size = self.stage.view, self.session.mode, self.app.size
        notice = self.footer.wrap(self.session.notice, size)
        self.status.draw(frame, view, mode, size.width)
        self.footer.draw(frame, view, mode, notice, self.stage.spilled_key, size.width)

    def action_play(self) -> None:
        self.session.set_mode("playing" if self.session.mode == "paused" else "paused")

    def action_fast(self) -> None:
        self.session.set_mode("playing" if self.session.mode == "fast" else "fast")

    def action_step(self, steps: int) -> None:
        self.session.command(lambda player: player.step(steps), "paused")

    def action_speed(self, notches: int) -> None:
        self.session.command(lambda player: player.change_speed(notches))

    def action_next_event(self) -> None:
        shown = self.stage.view.shown
        self.session.command(lambda player: player.next_event(shown), "fast")

    def action_restart(self) -> None:
        self.session.command(lambda player: player.restart())

    def action_jump(self) -> None:
        from tui.app.dialogs.jump import JumpDialog

        JumpDialog(self.session.position).ask(
            lambda step: self.session.command(lambda player: player.jump(step), "paused")
        )
