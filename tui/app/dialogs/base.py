"""What the dialogs share: a titled box, labelled fields, and errors shown in place."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from threading import Thread
from typing import Any, ClassVar, TypeVar

from rich.style import Style
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.widgets import Input, Label, OptionList, Static

from mbrl_core.errors import AgentError, InputError
from mbrl_core.text import printable
from tui.app.messages import last_line

T = TypeVar("T")


class Field(Horizontal):
    """A label, and a line to type in. Its cursor does not blink, so it sends nothing at rest."""

    def __init__(self, label: str, value: str = "", hint: str = "") -> None:
        super().__init__()
        self._first_value = value
        self.label = Label(label, markup=False)
        self.input = Input(placeholder=hint, restrict=r"[^\x00-\x1f\x7f-\x9f]*", compact=True)
        self.input.cursor_blink = False

    def compose(self) -> ComposeResult:
        self.input.value = self._first_value  # Textual allows this only inside a running app
        yield from (self.label, self.input)

    @property
    def text(self) -> str:
        return self.input.value.strip()


class Menu(OptionList):
    """A list of single lines. Its cursor is in reverse video, which its stylesheet cannot give."""

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        under_cursor = y + self.scroll_offset.y == self.highlighted
        if under_cursor and (self.has_focus or not self.can_focus):
            return line.apply_style(Style(reverse=True))
        return line


class Dialog(ModalScreen[T | None]):
    """Escape dismisses it with None. Enter calls `submit`, which may raise InputError."""

    CSS_PATH = "dialogs.tcss"
    AUTO_FOCUS = "*"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave"),
        Binding("enter", "submit"),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
    ]

    heading = ""
    keys = ""
    """The keys to name in the bottom border, each as `key action`, two spaces apart."""

    @dataclass
    class Worked(Message, bubble=False):
        """Work in the background has ended, with this result or exception."""

        thread: Thread
        outcome: Any

    def __init__(self) -> None:
        super().__init__()
        self._note = Static(id="note", markup=False)
        self._thread: Thread | None = None

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def submit(self) -> None:
        self.action_leave()

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Content(printable(self.heading))
            box.border_subtitle = _key_hints(self.keys)
            yield from self.contents()
            yield self._note

    def ask(self, then: Callable[[T], None]) -> None:
        """Open, and pass on the answer unless the user leaves without one."""
        self.app.push_screen(self, lambda answer: None if answer is None else then(answer))

    def say(self, text: str, *, error: bool = False) -> None:
        """Show a message at the foot of the box, in place of the last one."""
        self._note.update("Error: " * error + printable(text))
        self._note.set_class(error, "error").display = bool(text)

    def dismiss_with(self, work: Callable[[], T], meanwhile: str) -> None:
        """Do slow work off the UI thread. Escape abandons it, and so does a later `submit`."""

        def run() -> None:
            try:
                self.post_message(self.Worked(thread, work()))
            except Exception as error:
                self.post_message(self.Worked(thread, error))

        self.say(meanwhile)
        thread = self._thread = Thread(target=run, daemon=True)
        thread.start()

    def action_leave(self) -> None:
        if self.is_active:
            self.dismiss(None)

    @on(Input.Submitted)
    def action_submit(self) -> None:
        try:
            if self.is_active:  # keys typed ahead still arrive after the first Enter
                self.submit()
        except InputError as error:
            self.say(str(error), error=True)

    @on(Worked)
    def _finish(self, worked: Worked) -> None:
        if worked.thread is not self._thread or not self.is_active:
            return
        if isinstance(worked.outcome, InputError | AgentError):
            self.say(last_line(worked.outcome), error=True)
        elif isinstance(worked.outcome, Exception):
            raise worked.outcome
        else:
            self.dismiss(worked.outcome)


def parse_seed(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,39}", text):
        raise InputError(f"a seed is a whole number from 0 up, not {text!r}")
    return int(text)


def parse_number(name: str, text: str) -> float:
    """20% is 0.2."""
    try:
        return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        raise InputError(f"{name} must be a number, not {text!r}") from None


def _key_hints(keys: str) -> Content:
    hints = (hint.partition(" ") for hint in keys.split("  "))
    return Content("  ").join(
        Content.assemble((key, "bold $accent"), f" {action}") for key, _, action in hints
    )
