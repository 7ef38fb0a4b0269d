"""A field for a path, with the files that it could go on to name."""

import os
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType

from mbrl_core.errors import InputError
from mbrl_core.files import path_of
from mbrl_core.text import printable
from tui.app.dialogs.base import Field


class PathField(Field):
    """Tab completes the path as a shell does, or moves on when there is nothing to add."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "complete")]

    def __init__(
        self, label: str, value: str = "", hint: str = "", names: tuple[str, ...] = ()
    ) -> None:
        """`names` are offered before the files of the working folder."""
        super().__init__(label, printable(value), hint)
        self._names = names
        self._listings: dict[str, list[str]] = {}

    @property
    def text(self) -> str:
        """Without the quotes that terminals put around a file dropped on them."""
        text = super().text
        return text[1:-1] if len(text) > 1 and text[0] == text[-1] in "'\"" else text

    def path(self) -> Path:
        if not self.text:
            raise InputError("type a name")
        return path_of(self.text)

    def completions(self) -> list[str]:
        """Folders end in a slash. Hidden files are offered once their dot is typed."""
        folder, slash, start = self.text.rpartition("/")
        folder += slash
        if folder not in self._listings:
            self._listings[folder] = _list_folder(folder)
        names = dict.fromkeys([*(() if folder else self._names), *self._listings[folder]])
        return [
            folder + name
            for name in names
            if name.startswith(start) and (start or name == "../" or not name.startswith("."))
        ]

    def enter(self, text: str) -> None:
        self.input.value = text
        self.input.action_end()

    def action_complete(self) -> None:
        common = os.path.commonprefix(self.completions())  # noqa: RUF071 (letters are meant)
        if self.text and len(common) > len(self.text):
            self.enter(common)
        else:
            self.screen.focus_next()


def _list_folder(folder: str) -> list[str]:
    """Files, then folders. What cannot be listed is empty: opening it will give the reason."""
    with suppress(OSError), os.scandir(path_of(folder)) as entries:
        names = [entry.name + "/" * _is_folder(entry) for entry in entries]
        in_order = sorted(names, key=lambda name: (name.endswith("/"), name.casefold()))
        return [*filter(str.isprintable, in_order), "../"]
    return []


def _is_folder(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):  # a link to somewhere forbidden
        return entry.is_dir()
    return False
