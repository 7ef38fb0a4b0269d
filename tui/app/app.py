"""The app: its looks, and the dialogs that change what is being watched.

A dialog's module is imported when it is opened, so that the first frame need not wait for it.
"""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual import work
from textual.app import App
from textual.binding import Binding, BindingType

from mbrl_core.agents.methods import Method
from mbrl_core.maze.maze import Maze
from mbrl_core.world import World
from tui.app import keys
from tui.app.lessons.guided_screen import GuidedScreen
from tui.app.lessons.tour import Tour
from tui.app.player import Player
from tui.app.rescue import file_stem
from tui.app.session import Session
from tui.app.theme import theme_for
from tui.app.view import View
from tui.drawing.look import Look

if TYPE_CHECKING:
    from tui.app.dialogs.comparison import ComparisonScreen


class MazeApp(App[None]):
    CSS_PATH = "app.tcss"
    TITLE = "mbrl"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [*keys.RUN, Binding("ctrl+c", "quit", priority=True)]

    def __init__(
        self, player: Player, look: Look, view: View | None = None, tour: Tour | None = None
    ) -> None:
        theme = theme_for(look)
        super().__init__(ansi_color=theme.ansi)
        self.look, self.session = look, Session(player, view)
        self.register_theme(theme)
        self.theme = theme.name
        self.main = GuidedScreen(self.session, look, tour)
        self._comparison: ComparisonScreen | None = None

    def get_default_screen(self) -> GuidedScreen:
        return self.main

    def on_unmount(self) -> None:
        self.session.close()

    async def action_quit(self) -> None:
        self.session.close()  # at this very step, and not while the screen closes
        self.exit()

    def action_open(self) -> None:
        from tui.app.dialogs.open import OpenDialog

        OpenDialog().ask(lambda opened: self._watch(*opened))

    def action_generate(self) -> None:
        from tui.app.dialogs.new_maze import GenerateDialog

        GenerateDialog().ask(self._watch)

    def action_setup(self) -> None:
        from tui.app.dialogs.lineup import SetupDialog

        def apply(choice: tuple[tuple[Method, ...], int]) -> None:
            methods, seed = choice
            self.session.load(lambda setup: setup.with_methods(methods, seed))

        SetupDialog(self.session.setup.methods, self.session.setup.seed).ask(apply)

    async def action_settings(self) -> None:
        from tui.app.dialogs.world_settings import SettingsDialog

        def apply(choice: tuple[World, dict[str, str]]) -> None:
            self.session.load(lambda setup: setup.with_settings(*choice), keeps_edits=True)

        SettingsDialog((await self.session.latest_setup()).world).ask(apply)

    async def action_save(self) -> None:
        from tui.app.dialogs.save import SaveWorldDialog

        setup = await self.session.latest_setup()
        edited = "-edited" if self.session.worker.player.edited else ""
        suffix = ".txt" if isinstance(setup.world, Maze) else ".csv"

        def note(path: Path) -> None:
            self.session.saved_as = path
            self.session.command(lambda player: player.saved(setup.world, path))
            self.session.tell(f"Saved as {path}")

        suggested = self.session.saved_as or Path(f"{file_stem(setup.world)}{edited}{suffix}")
        SaveWorldDialog(setup.world, suggested).ask(note)

    async def action_compare(self) -> None:
        from tui.app.dialogs.comparison import ComparisonScreen

        setup = await self.session.latest_setup()
        if self._comparison is None or not self._comparison.compares(setup):
            if self._comparison is not None:
                self.uninstall_screen(self._comparison)
                await self._comparison.remove()
            self._comparison = ComparisonScreen(setup, self.look, self.session.kept.append)
            self.install_screen(self._comparison, "comparison")
        self.session.set_mode("paused")
        self.push_screen(self._comparison)

    @work
    async def action_picture(self) -> None:
        rows, frame = self.screen._compositor.render_strips(), self.session.frame
        stem = f"{file_stem(self.session.setup.world)}-{frame.status.step if frame else 0}"

        def save() -> Path:
            from tui.pictures.screenshot import save_screen

            return save_screen(rows, stem)

        try:
            self.session.tell(f"Saved the screen as {await asyncio.to_thread(save)}")
        except OSError as error:
            self.session.tell(f"The picture cannot be saved here: {error.strerror}")

    def action_help(self) -> None:
        from tui.app.dialogs.help import HelpScreen

        self.push_screen(HelpScreen())

    def _watch(self, world: World, source: Sequence[str] = ()) -> None:
        self.main.stage.lesson.begin(None)
        self.session.load(lambda setup: setup.with_world(world, source))
