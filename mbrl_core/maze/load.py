"""Finding a maze's text: in a file, among the bundled mazes, or on standard input."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from difflib import get_close_matches
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import IO, Any

import webencodings

from mbrl_core.errors import InputError
from mbrl_core.files import path_of
from mbrl_core.maze.limits import MAX_BYTES, TOO_MANY_BYTES
from mbrl_core.maze.maze import Maze
from mbrl_core.maze.reading.read import read_maze
from mbrl_core.world import Cell

STANDARD_INPUT = "-"


def load_maze(
    source: str | Path,
    *,
    format: str | None = None,
    legend: str | None = None,
    start: str | Cell | None = None,
    goal: str | Cell | None = None,
) -> Maze:
    """Read a path, a bundled name, or "-" for standard input. The options are `read_maze`'s."""
    source = str(source)
    with errors_in(source), open_source(source) as file:
        data, name = file.read(MAX_BYTES + 1), world_name(source)
        return maze_from_bytes(
            data, name=name, format=format, legend=legend, start=start, goal=goal
        )


def maze_from_bytes(data: bytes, **options: Any) -> Maze:
    """Callers read at most one byte past the limit, so that an endless stream is refused too."""
    if len(data) > MAX_BYTES:
        raise InputError(f"the file is {TOO_MANY_BYTES}")
    return read_maze(decode(data), **options)


def decode(data: bytes) -> str:
    """As UTF-8, unless a byte order mark says UTF-16."""
    return str(webencodings.decode(data, "utf-8")[0])


@contextmanager
def errors_in(source: str) -> Iterator[None]:
    """Name `source` in whatever goes wrong with reading it."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, source_name(source), error.line, error.column) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", source_name(source)) from None


def world_name(source: str) -> str:
    """What a world is called if its file gives it no name."""
    piped = source == STANDARD_INPUT
    return "maze" if piped else os.fsencode(Path(source).stem).decode(errors="replace")


def source_name(source: str) -> str:
    """What a message calls `source`."""
    return "standard input" if source == STANDARD_INPUT else source


def bundled_mazes() -> dict[str, str]:
    """Each bundled maze's name, and the description in the comment on its first line."""
    return {
        name: file.read_text("utf-8").partition("\n")[0].removeprefix("# ")
        for name, file in sorted(_bundled_files().items())
    }


def bundled_maze(name: str) -> Maze:
    """The bundled maze, even where a file has the same name."""
    return read_maze(_bundled_files()[name].read_text("utf-8"), name=name)


def _bundled_files() -> dict[str, Traversable]:
    found = files("mazes").iterdir()
    return {file.name.removesuffix(".txt"): file for file in found if file.name.endswith(".txt")}


def open_source(source: str, other_names: Iterable[str] = ()) -> AbstractContextManager[IO[bytes]]:
    """`other_names` are suggested, beside the bundled mazes', if there is no such file."""
    bundled = _bundled_files()
    if not source:
        raise InputError("the name of the world is empty")
    if source == STANDARD_INPUT:
        return nullcontext(sys.stdin.buffer if sys.stdin else io.BytesIO())
    if source in bundled and not Path(source).is_file():
        return bundled[source].open("rb")
    try:
        return path_of(source).open("rb")
    except FileNotFoundError:
        names = [*sorted(bundled), *other_names]
        close = get_close_matches(source.partition(":")[0].lower(), names, n=1)
        hint = f"did you mean {close[0]}?" if close else f"those are {', '.join(names)}"
        raise InputError(f"no such file or bundled world ({hint})") from None
    except ValueError:  # a NUL
        raise InputError("not a valid path") from None
