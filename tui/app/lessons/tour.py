"""A row of lessons, and the student's place in it."""

import os
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from mbrl_core.errors import InputError
from mbrl_core.files import as_argument, path_of
from mbrl_core.maze.load import errors_in
from tui.app.lessons.lesson import SUFFIX, Lesson
from tui.app.lessons.lesson_file import load_lesson

BUNDLED = Path(__file__).parent / "bundled"


@dataclass
class Tour:
    files: list[Path]
    source: tuple[str, ...] = ()
    """The argument of `mbrl tour` that opens these lessons; none for the bundled ones."""
    place: int = 0
    lessons: list[Lesson] = field(init=False)

    def __post_init__(self) -> None:
        self.lessons = [load_lesson(path) for path in self.files]

    @classmethod
    def bundled(cls) -> "Tour":
        return cls(_lessons_in(BUNDLED))

    @classmethod
    def open(cls, source: str | None) -> "Tour":
        """A file, a folder, or the bundled tour at a lesson's name or number."""
        if source is None:
            return cls.bundled()
        if os.path.exists(path := str(path_of(source))):  # noqa: PTH110 (Path's own may raise)
            with errors_in(source):
                files = _lessons_in(Path(path)) if Path(path).is_dir() else [Path(path)]
            return cls(files, (as_argument(path),))
        tour = cls.bundled()
        for place, name in enumerate(tour.names):
            if source.lower() in (name, str(place + 1)):
                tour.place = place
                return tour
        raise InputError(f"no such file, folder or lesson ({', '.join(tour.names)})", source)

    @property
    def names(self) -> list[str]:
        return [re.sub(r"^\d+-", "", path.stem) for path in self.files]

    @property
    def lesson(self) -> Lesson:
        return self.lessons[self.place]

    def command(self, *options: str) -> str:
        """The shell command that opens the present lesson."""
        words = [*self.source] or [self.names[self.place]]
        words += ["--lesson", str(self.place + 1)] if self.source and self.place else []
        return shlex.join(["mbrl", "tour", *words, *options])


def _lessons_in(folder: Path) -> list[Path]:
    """In the order of their names, with 2 before 10. Notepad adds .txt to a name."""
    files = [
        path
        for path in folder.iterdir()
        if path.name.lower().removesuffix(".txt").endswith(SUFFIX)
        and not path.name.startswith(".")
        and path.is_file()
    ]
    if not files:
        raise InputError(f"has no lessons, which are files whose names end in {SUFFIX}")
    return sorted(
        files, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(20), path.name.lower())
    )
