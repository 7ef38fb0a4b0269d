"""Saving to a file, which is replaced only after a yes."""

from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from mbrl_core.files import write_atomically
from mbrl_core.maze.maze import Maze
from mbrl_core.maze.write import write_maze
from mbrl_core.text import printable
from mbrl_core.world import World
from mbrl_core.worlds.csv_writing import write_table
from tui.app.dialogs.base import Dialog
from tui.app.dialogs.path_field import PathField


class SaveDialog(Dialog[Path]):
    """Dismissed with the path once the text is safely there."""

    keys = "enter save  tab complete  esc back"

    def __init__(self, suggested: Path) -> None:
        super().__init__()
        self._file = PathField("file", str(suggested))

    def file_text(self) -> str:
        raise NotImplementedError

    def submit(self) -> None:
        self._save(self._file.path(), replace=False)

    def _save(self, path: Path, *, replace: bool) -> None:
        try:
            write_atomically(path, self.file_text(), replace=replace)
        except FileExistsError:
            if replace or not path.is_file():
                self.say(f"{path} is not an ordinary file", error=True)
            else:
                ReplaceDialog(path).ask(lambda _: self._save(path, replace=True))
        except OSError as error:
            self.say(f"cannot save {path}: {error.strerror}", error=True)
        else:
            self.dismiss(path)


class SaveWorldDialog(SaveDialog):
    heading = "Save the world"

    def __init__(self, world: World, suggested: Path) -> None:
        super().__init__(suggested)
        self._world = world

    def contents(self) -> ComposeResult:
        advice = "It is saved as a table in CSV."
        if isinstance(self._world, Maze):
            advice = "Settings and edits are saved, each edit with its step."
        yield from (self._file, Static(advice, classes="advice"))

    def file_text(self) -> str:
        world = self._world
        return write_maze(world) if isinstance(world, Maze) else write_table(world)


class ReplaceDialog(Dialog[bool]):
    """Only `y` agrees, so that an Enter pressed twice destroys nothing."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("y,Y", "agree"), Binding("n,N", "leave")]
    heading = "Replace the file?"
    keys = "y replace it  n keep it"

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path

    def contents(self) -> ComposeResult:
        yield Static(f"{printable(str(self._path))} exists already.", markup=False)

    def action_agree(self) -> None:
        if self.is_active:
            self.dismiss(True)
