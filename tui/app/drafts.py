"""The versions of a maze that is being edited: which can be undone, and which files hold them."""

from pathlib import Path

from mbrl_core.errors import InputError
from mbrl_core.files import path_of
from mbrl_core.world import World

Source = tuple[str, ...]


class Drafts:
    def __init__(self, world: World, source: Source) -> None:
        self._sources = {world: source}
        """How to open each version that has been loaded or saved. A generated maze has no way."""
        self._undo: list[World] = []

    def is_edited(self, world: World) -> bool:
        """Whether this version has edits that no file holds."""
        return world not in self._sources

    def source(self, world: World) -> Source:
        return self._sources.get(world, ())

    def note_edit(self, before: World) -> None:
        self._undo.append(before)

    def undo(self) -> World:
        """The version before the last edit."""
        if not self._undo:
            raise InputError("there is no edit to undo")
        return self._undo.pop()

    def note_saved(self, world: World, path: Path) -> None:
        """A file holds `world` now, and so no longer whatever it held before."""
        path = path.resolve()
        self._sources = {
            old: source
            for old, source in self._sources.items()
            if not source or path_of(source[0]).resolve() != path
        }
        self._sources[world] = (str(path),)
