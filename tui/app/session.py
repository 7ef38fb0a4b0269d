"""The screen's side of the worker: sends it commands, and holds its last frame and notice."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from mbrl_core.errors import AgentError, InputError
from mbrl_core.maze.maze import Maze
from tui.app import rescue
from tui.app.frame import Frame, Mode, Request
from tui.app.messages import not_done
from tui.app.other_seeds import OtherSeeds
from tui.app.player import Player
from tui.app.setup import Setup
from tui.app.view import View
from tui.app.worker import Job, Worker

T = TypeVar("T")


class Session:
    def __init__(self, player: Player, view: View | None = None) -> None:
        self.worker = Worker(player)
        self.view = view or View(shown=player.setup.first_shown)
        self.other_seeds: OtherSeeds | None = None
        self.frame: Frame | None = None
        self.mode = player.status().mode
        """As the user has just set it, or else as in the last frame."""
        self.kept = rescue.untold()
        """Where unsaved mazes and comparisons were put, to be listed at the end."""
        self.notice = "; ".join(
            [rescue.tell_of(path) for path in self.kept[-1:]] or player.setup.world.notices
        )
        self.settled = asyncio.Event()
        """Set while the screen is up to date and nothing is going on."""
        self.saved_as: Path | None = None
        """Where this world was last saved."""
        self.on_change: Callable[[], None] = lambda: None
        self._commands = 0

    @property
    def setup(self) -> Setup:
        return self.worker.player.setup

    @property
    def position(self) -> int:
        return self.worker.player.position

    async def ask(self, question: Job[T]) -> T | None:
        """Its answer once the commands sent so far are done, or None if the worker is held up."""
        answer = asyncio.wrap_future(self.worker.send(question))
        await asyncio.wait([answer], timeout=1)
        return answer.result() if answer.done() else None

    async def latest_setup(self) -> Setup:
        return await self.ask(lambda player: player.setup) or self.setup

    def close(self) -> None:
        """Obey the commands that are left, and learn no more."""
        self.worker.stop()
        if self.other_seeds:
            self.other_seeds.cancel()

    def command(self, job: Job[object], mode: Mode | None = None) -> None:
        """Send a job, showing at once the mode that it leads to. A refusal becomes the notice."""

        def attempt(player: Player) -> None:
            try:
                job(player)
            except (InputError, AgentError, OSError) as refusal:
                player.news = not_done(refusal)

        self._commands += 1
        self.mode = mode or self.mode
        self.worker.command(attempt)
        self.tell("")

    def set_mode(self, mode: Mode) -> None:
        self.command(lambda player: player.set_mode(mode), mode)

    def load(self, change: Callable[[Setup], Setup], keeps_edits: bool = False) -> None:
        """Go on to another setup. Edits that this would lose are put in a file first."""

        def job(player: Player) -> None:
            old, new = player.setup, change(player.setup)
            if new == old:
                return
            is_another = new.world != old.world and not keeps_edits
            news = list(new.world.notices) if is_another else []
            if is_another and player.edited and isinstance(old.world, Maze):
                self.kept.append(rescue.keep(old.world))
                news.insert(0, rescue.tell_of(self.kept[-1]))
            shown = new.index_of(old.methods[self.view.shown % len(old.methods)])
            player.load(new, shown, keeps_edits)
            player.news, self.view.shown = "; ".join(news), shown
            if is_another:
                self.saved_as = None
                self.view.forget_world()

        self.command(job)

    def tell(self, notice: str) -> None:
        """Redraw, with this notice in place of the last one. Most keys give an empty one."""
        self.notice = notice
        self.on_change()

    async def next_frame(self, request: Request) -> Frame:
        def job(player: Player) -> tuple[Frame, str]:
            news, player.news = player.news, ""
            return player.frame(request), news

        commands = self._commands
        frame, news = await asyncio.wrap_future(self.worker.send(job))
        self.frame, self.notice = frame, news or self.notice
        if commands == self._commands:  # Or else a later command has set the mode.
            self.mode = frame.status.mode
        return frame

    def run_other_seeds(self, frame: Frame, on_news: Callable[[], None]) -> None:
        if self.other_seeds and not self.other_seeds.answers(frame.setup):
            self.other_seeds.cancel()
            self.other_seeds = None
        if self.other_seeds is None and not frame.status.compiling:
            self.other_seeds = OtherSeeds(frame.setup, on_news)
