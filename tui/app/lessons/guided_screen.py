"""The main screen, with the keys that take lessons and save them."""

from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType

from mbrl_core.errors import InputError
from tui.app import keys
from tui.app.frame import Frame
from tui.app.lessons.lesson import SUFFIX, Lesson, check_portable
from tui.app.lessons.tour import Tour
from tui.app.messages import not_done
from tui.app.player import Player
from tui.app.rescue import file_stem
from tui.app.screen import MainScreen
from tui.app.session import Session
from tui.app.view_text import parse_view, spell_view
from tui.drawing.look import Look


class GuidedScreen(MainScreen):
    BINDINGS: ClassVar[list[BindingType]] = [*keys.TOUR]

    def __init__(self, session: Session, look: Look, tour: Tour | None) -> None:
        super().__init__(session, look)
        self.stage.lesson.begin(tour)
        self._last_tour = tour

    @property
    def tour(self) -> Tour | None:
        return self.stage.lesson.tour

    def draw_stage(self, frame: Frame) -> None:
        # A frame from before a lesson was opened would cut its view down to the old world's size.
        if frame.setup.methods is self.session.setup.methods:
            super().draw_stage(frame)

    def action_contents(self) -> None:
        from tui.app.dialogs.contents import ContentsDialog

        tour = self._last_tour = self._last_tour or Tour.bundled()
        ContentsDialog(tour).ask(lambda place: self._open(tour, place))

    def action_lesson(self, by: int) -> None:
        if (tour := self.tour) is None:
            self.session.tell("Press T to take the tour.")
        elif 0 <= tour.place + by < len(tour.lessons):
            self._open(tour, tour.place + by)
        else:
            self.session.tell(f"This is the {'last' if by > 0 else 'first'} lesson. T lists all.")

    def action_read_on(self) -> None:
        self.stage.lesson.turn_page()
        self.session.tell("")

    def action_hide_lesson(self) -> None:
        self.stage.lesson.is_hidden = not self.stage.lesson.is_hidden
        is_gone = self.tour and self.stage.lesson.is_hidden
        self.session.tell("Press tab to bring the lesson back." if is_gone else "")

    async def action_save_lesson(self) -> None:
        from tui.app.dialogs.save_lesson import SaveLessonDialog

        self.session.set_mode("paused")
        moment = await self.session.ask(lambda player: (player.setup, player.position))
        setup, step = moment or (self.session.setup, self.session.position)
        try:
            check_portable(setup)
        except InputError as error:
            self.session.tell(not_done(error))
            return
        taken = self.tour and self.tour.lesson
        title = taken.title if taken else f"{setup.world.name} at step {step:,}"
        view = spell_view(self.session.view, setup)
        lesson = Lesson(title, setup, step, view, taken.text if taken else "")
        SaveLessonDialog(lesson, Path(f"{file_stem(setup.world)}-{step}{SUFFIX}")).ask(
            lambda path: self.session.tell(f"Saved as {path}, which `mbrl tour` opens")
        )

    def _open(self, tour: Tour, place: int) -> None:
        tour.place, lesson = place, tour.lessons[place]
        view = parse_view(lesson.view, lesson.setup)

        def begin(player: Player) -> None:
            if player.setup == lesson.setup:  # or else it was refused, and the notice says why
                vars(self.session.view).update(vars(view))
                lesson.go_to_step(player, view)

        self.stage.lesson.begin(tour)
        self.session.load(lambda _: lesson.setup)
        self.session.command(begin, "paused")
