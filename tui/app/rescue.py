"""Keeping unsaved mazes and comparisons, so that quitting or a dropped line loses no work."""

import hashlib
import re
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

from platformdirs import user_state_path

from mbrl_core.files import write_atomically
from mbrl_core.maze.maze import Maze
from mbrl_core.maze.write import write_maze
from mbrl_core.world import World

_UNTOLD = ".untold"
"""The suffix of an empty file that stands beside kept work until the user has been told of it."""


def file_stem(world: World) -> str:
    """The world's name, made safe as part of a file's."""
    return "-".join(re.findall("[a-z0-9]+", world.name.lower()))[:40] or "maze"


def keep(maze: Maze) -> Path:
    """Write a maze to the user's state directory. Its content names it, so nothing is replaced."""
    text = write_maze(maze)
    folder = _folder("mazes")
    folder.mkdir(parents=True, exist_ok=True)
    stem = f"{file_stem(maze)}-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
    path, numbers = folder / f"{stem}.txt", count(2)
    while path.exists() and path.read_bytes() != text.encode():  # since changed by the user
        path = folder / f"{stem}-{next(numbers)}.txt"
    with suppress(FileExistsError):
        write_atomically(path, text, replace=False)
    path.with_suffix(_UNTOLD).touch()
    return path


def results_folder(world: World) -> Path:
    """A new folder, in which a comparison can save each run as it finishes."""
    folder = _folder("results")
    folder.mkdir(parents=True, exist_ok=True)
    path = Path(mkdtemp(prefix=f"{file_stem(world)}-", dir=folder))
    path.with_suffix(_UNTOLD).touch()
    return path


def discard(results: Path) -> None:
    """Remove a folder from `results_folder`, once all its runs are saved elsewhere."""
    shutil.rmtree(results, ignore_errors=True)
    mark_told(results)


def untold() -> list[Path]:
    """The kept work that the user has not heard of, because the line had dropped."""
    return [
        mark.with_suffix(suffix)
        for kind, suffix in (("results", ""), ("mazes", ".txt"))
        for mark in sorted(_folder(kind).glob(f"*{_UNTOLD}"))
        if mark.with_suffix(suffix).exists()
    ]


def tell_of(path: Path) -> str:
    if path.is_dir():
        return f"Your unsaved comparison is in {path}, for `mbrl report`"
    return f"Your unsaved maze is in {path}"


def mark_told(path: Path) -> None:
    path.with_suffix(_UNTOLD).unlink(missing_ok=True)


def _folder(kind: str) -> Path:
    return user_state_path("mbrl-maze") / kind
