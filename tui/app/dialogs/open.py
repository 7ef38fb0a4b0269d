"""Opening a bundled maze, a benchmark, a Gymnasium table or a file."""

import os
import stat
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.content import Content
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from mbrl_core.errors import InputError
from mbrl_core.files import as_argument, path_of
from mbrl_core.maze.load import bundled_mazes
from mbrl_core.world import World
from mbrl_core.worlds.catalogue import CLASSICS
from mbrl_core.worlds.opening import load_world
from tui.app.dialogs.base import Dialog, Field, Menu
from tui.app.dialogs.path_field import PathField

Opened = tuple[World, list[str]]
"""A world, and the arguments of `mbrl watch` that open it again."""

MOST_LISTED = 300
_OVERRIDES = {"format": "by content", "legend": "0=wall,1=free", "start": "R,C", "goal": "R,C"}


class OpenDialog(Dialog[Opened]):
    """The list follows what is typed, and the arrows move in it while typing goes on."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"browse('{action}')")
        for key, action in (
            ("down", "cursor_down"),
            ("up", "cursor_up"),
            ("pagedown", "page_down"),
            ("pageup", "page_up"),
        )
    ]
    heading = "Open a world"
    keys = "↑↓ choose  enter open  tab complete, next  esc back"

    def __init__(self) -> None:
        super().__init__()
        self._bundled = bundled_mazes() | {name: one.summary for name, one in CLASSICS.items()}
        self._source = PathField(
            "world", hint="(a name, a path, or gym:Taxi-v4)", names=tuple(self._bundled)
        )
        self._list = Menu(compact=True)
        self._list.can_focus = False
        self._listed_for: str | None = None
        self._overrides = {name: Field(name, hint=f"({hint})") for name, hint in _OVERRIDES.items()}

    def contents(self) -> ComposeResult:
        yield self._source
        yield self._list
        yield Grid(*self._overrides.values())

    def on_mount(self) -> None:
        self._update_list()

    @on(Input.Changed)
    def _update_list(self) -> None:
        if self._listed_for != self._source.text:
            self._listed_for = self._source.text
            self._list.set_options(map(self._option, self._source.completions()[:MOST_LISTED]))
            self._list.highlighted = None if self._source.text else 0

    def _option(self, source: str) -> Option:
        name = source[source.rstrip("/").rfind("/") + 1 :]
        if source in self._bundled and not Path(source).is_file():
            width = max(map(len, self._bundled)) + 2
            return Option(Content.assemble(name.ljust(width), (self._bundled[name], "dim")), source)
        return Option(Content.styled(name, "bold" if name.endswith("/") else ""), source)

    async def action_browse(self, action: str) -> None:
        self._update_list()
        if self._list.scrollable_content_region.height:  # Textual cannot page a list of no lines.
            await self._list.run_action(action)

    @on(OptionList.OptionSelected)
    def _clicked(self) -> None:
        self.action_submit()

    def submit(self) -> None:
        self._update_list()
        chosen = self._list.highlighted_option
        source = (chosen and chosen.id) or self._source.text
        is_folder = os.path.isdir(path_of(source))  # noqa: PTH112 (Path's own can raise)
        if is_folder and source not in self._bundled:
            self._source.enter(f"{os.path.normpath(source).rstrip('/')}/".removeprefix("./"))
            return
        overrides = {name: field.text for name, field in self._overrides.items() if field.text}
        self.dismiss_with(partial(_open, source, overrides), "Reading...")


def _open(source: str, overrides: dict[str, Any]) -> Opened:
    # Standard input is the keyboard here, and a leading dash would later be read as an option.
    source = as_argument(source)
    source = str(path_of(source)) if source.startswith("~") else source
    with suppress(OSError):  # The reader has the message for it.
        if stat.S_IFMT(Path(source).stat().st_mode) not in (stat.S_IFREG, stat.S_IFDIR):
            raise InputError("not an ordinary file", source)
    arguments = [source, *(f"--{name}={value}" for name, value in overrides.items())]
    return load_world(source, **overrides), arguments
