"""Saving the present moment as a lesson."""

from dataclasses import replace
from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Static

from tui.app.dialogs.base import Field
from tui.app.dialogs.save import SaveDialog
from tui.app.lessons.lesson import Lesson, write_lesson


class SaveLessonDialog(SaveDialog):
    heading = "Save this moment as a lesson"
    keys = "enter save  ↑↓ other field  esc back"

    def __init__(self, lesson: Lesson, suggested: Path) -> None:
        super().__init__(suggested)
        self._lesson = lesson
        self._title = Field("title", lesson.title)
        self._text = Field("text", hint="(as it is)" if lesson.text else "(what to look for)")

    def contents(self) -> ComposeResult:
        yield from (self._file, self._title, self._text)
        advice = "It holds the world, methods, seed, step, steering and view. It is plain text, "
        yield Static(advice + "so you can write more in any editor.", classes="advice")

    def file_text(self) -> str:
        text = self._text.text or self._lesson.text
        return write_lesson(replace(self._lesson, title=self._title.text, text=text))
