"""Choosing a lesson."""

from textual import on
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList, Static

from mbrl_core.text import printable
from tui.app.dialogs.base import Dialog, Menu
from tui.app.lessons.tour import Tour

_OTHER_LINES = 6
"""Those of the box that are not the list's: its border, its padding and the advice."""


class ContentsDialog(Dialog[int]):
    """Dismissed with the lesson's place in the tour."""

    heading = "The tour"
    keys = "↑↓ choose  enter begin  esc back"

    def __init__(self, tour: Tour) -> None:
        super().__init__()
        self._tour = tour

    def contents(self) -> ComposeResult:
        titles = (f"{n:>2}  {printable(one.title)}" for n, one in enumerate(self._tour.lessons, 1))
        menu = Menu(*map(Content, titles), compact=True)
        menu.highlighted = self._tour.place
        menu.styles.height = min(menu.option_count, max(self.app.size.height - _OTHER_LINES, 1))
        yield menu
        yield Static("A lesson takes the place of the present runs.", classes="advice")

    @on(OptionList.OptionSelected)
    def _chosen(self) -> None:
        self.action_submit()

    def submit(self) -> None:
        self.dismiss(self.query_one(Menu).highlighted)
