"""Playback in which the user can edit the maze and steer the agent."""

from dataclasses import replace
from pathlib import Path

from mbrl_core.errors import InputError
from mbrl_core.maze.edit import edit_maze
from mbrl_core.maze.maze import Maze
from mbrl_core.world import Cell, World
from tui.app.drafts import Drafts
from tui.app.frame import Mode
from tui.app.playback import Playback
from tui.app.setup import Setup, Steer

ONLY_MAZES = "only a maze can be edited, and this world is a table of transitions"


class Player(Playback):
    def __init__(self, setup: Setup, at: int = 0, mode: Mode = "playing") -> None:
        super().__init__(setup, at, mode)
        self._drafts = Drafts(setup.world, setup.source)

    @property
    def edited(self) -> bool:
        return self._drafts.is_edited(self.setup.world)

    def load(self, setup: Setup, shown: int = 0, keeps_edits: bool = False) -> None:
        before, was_edited = self.setup, self.edited
        super().load(setup, shown)
        if setup.world != before.world or setup.source != before.source:
            unedited = before.world if keeps_edits and was_edited else setup.world
            self._drafts = Drafts(unedited, setup.source)

    def edit(self, cell: Cell, symbol: str) -> None:
        """Change a cell from the present step on."""
        step, before = self.position, self.setup.world
        if not isinstance(before, Maze):
            raise InputError(ONLY_MAZES)
        if (after := edit_maze(before, step, cell, symbol)) != before:
            self._drafts.note_edit(before)
            self._swap_world(after)

    def undo(self) -> None:
        self._swap_world(self._drafts.undo())

    def saved(self, world: World, path: Path) -> None:
        self._drafts.note_saved(world, path)
        self._swap_world(self.setup.world)

    def steer(self, method: int, action: int) -> None:
        """Make one step, in which a method takes this action."""
        self.setup = self.setup.steered(
            Steer(method % len(self.setup.methods), self.position, action)
        )
        self.step(1)

    def unsteer(self) -> None:
        """Forget the last action that was chosen by hand, and go back to before it."""
        if not self.setup.steering:
            raise InputError("there is no steering to undo")
        *earlier, last = self.setup.steering
        self.setup = replace(self.setup, steering=tuple(earlier))
        self.jump(min(last.step, self.position))

    def _swap_world(self, world: World) -> None:
        self.setup = replace(self.setup, world=world, source=self._drafts.source(world))
