"""The keys that open a step, and go through it update by update."""

from mbrl_core.run.recording import EXPLOITATION, EXPLORATION, UPPER
from tui.app.stage import Stage
from tui.app.sweep_panel import page_of
from tui.drawing.sweeps.page import LAST, Page

_ONLY_INSIDE = "turn_page", "next_values", "first_page", "last_page", "other_step", "next_sweep"
_AT_THE_END = "That is the end of this step. > opens the next one."
_AT_THE_BEGINNING = "That is the beginning of this step. < opens the one before."
_FOLLOWING = {EXPLOITATION: EXPLORATION, EXPLORATION: UPPER}


class StepKeys(Stage):
    """A key may come before the recording does. The page is then found once it has come."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.view.update is not None or action not in _ONLY_INSIDE

    def action_open_step(self) -> None:
        view = self.view
        view.update = 0 if view.update is None else None
        view.brush, view.values = None, EXPLOITATION
        view.race = view.table = view.steering = False
        view.following = True
        self.session.set_mode("paused")

    def action_turn_page(self, by: int) -> None:
        frame = self.session.frame
        if page := self._page():
            self._go_to(page.turned(by))
            if page.turned(by)[1:] == page[1:]:
                self.session.tell(_AT_THE_END if by > 0 else _AT_THE_BEGINNING)
        elif frame and frame.recording and frame.status.step == self.session.position:
            self.action_other_step(by)  # There are no updates to go through.
        else:
            self.view.update = max((self.view.update or 0) + by, 0)
            self.session.tell("")

    def action_next_values(self) -> None:
        if page := self._page():
            self._go_to(page.of_next_values())
            if len(page.recording.traces) == 1:
                self.session.tell(f"This method sweeps only its {page.trace.name} values.")
        else:
            self.view.values, self.view.update = _FOLLOWING.get(self.view.values, EXPLOITATION), 1
            self.session.tell("")

    def action_first_page(self) -> None:
        self.view.update = 0
        self.session.tell("")

    def action_last_page(self) -> None:
        if page := self._page():
            self._go_to(Page.at(page.recording, page.trace.name, LAST))
        else:
            self.view.update = LAST
            self.session.tell("")

    def action_other_step(self, by: int) -> None:
        self.view.update = 0
        self.session.command(lambda player: player.step(by), "paused")

    def action_next_sweep(self) -> None:
        shown = self.view.shown
        self.view.update = 0
        self.session.command(lambda player: player.next_sweep(shown), "paused")

    def _page(self) -> Page | None:
        page = page_of(self.session.frame, self.view)
        return page if page and page.recording.step == self.session.position else None

    def _go_to(self, page: Page) -> None:
        self.view.values, self.view.update = page.address
        self.view.following = True
        self.session.tell("")
