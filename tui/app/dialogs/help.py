"""Help, made from the real bindings and the one list of methods."""

from collections.abc import Iterable
from typing import ClassVar

from rich.table import Column, Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.events import Resize
from textual.widgets import Static

from mbrl_core.agents.methods import METHODS
from mbrl_core.maze.grid import FREE, GOAL, LESSER_GOAL, PENALTY, PIT, START, WALL
from mbrl_core.run.measures import MEASURES
from tui.app.dialogs.base import Dialog
from tui.app.keys import SECTIONS

TWO_COLUMNS_FROM = 100

SYMBOLS = {
    START: "start, where each episode begins",
    GOAL: "goal, with the large reward",
    LESSER_GOAL: "lesser goal, which tempts a poor explorer",
    PIT: "pit, with a large cost",
    PENALTY: "penalty field, which costs more to enter",
    WALL: "wall",
    FREE: "free cell",
}

PICTURE = {
    "dark": "unknown: the method has never acted there",
    "blue": "visited; lighter once every action has been tried",
    "arrows": "the actions that it thinks best, with all that are tied",
}

COLUMNS = {
    "now best": "how good the greedy policy is now, and was at best, in % of optimal",
    "95% 99%": "the step of the first evaluation that reached this level",
    "usual": "the mean of the column before it on other seeds, which run in the background; "
    "after > some never got there, and count as the whole budget",
    "regret": "reward lost so far, against the best to be expected; with luck it is negative",
    "recover": "steps from the last change of the maze back to 95%",
    "tried": "the share of state-action pairs tried at least once",
    "G F H E": "how many episodes ended on each kind of state",
    "switch": "the step at which MBIE turned to interval estimation",
}

_Section = tuple[str, list[tuple[str, str]]]


class HelpScreen(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,q", "leave")]
    heading = "Help"
    keys = "↑↓ scroll  esc back"

    def contents(self) -> ComposeResult:
        sections = [
            *((title, self._describe(group)) for title, group in SECTIONS.items()),
            ("The picture", [*SYMBOLS.items(), *PICTURE.items()]),
            ("Methods", [(name, recipe.summary) for name, recipe in METHODS.items()]),
            ("The table", list(COLUMNS.items())),
            ("Measures", [(name, measure.meaning) for name, measure in MEASURES.items()]),
        ]
        with VerticalScroll(), Horizontal(id="columns"):
            yield from (Vertical(*map(_table, half)) for half in _halves(sections))

    def on_resize(self, event: Resize) -> None:
        self.set_class(event.size.width >= TWO_COLUMNS_FROM, "wide")

    def _describe(self, bindings: Iterable[Binding]) -> list[tuple[str, str]]:
        return [(self._keys_of(one), one.description) for one in bindings if one.description]

    def _keys_of(self, binding: Binding) -> str:
        keys = (self.app.get_key_display(one) for one in Binding.make_bindings([binding]))
        return " ".join(dict.fromkeys(keys))


def _halves(sections: list[_Section]) -> tuple[list[_Section], list[_Section]]:
    """Cut where the two columns come out closest in length."""
    lengths = [2 + len(rows) for _, rows in sections]
    cut = min(range(len(sections)), key=lambda n: abs(sum(lengths[:n]) - sum(lengths[n:])))
    return sections[:cut], sections[cut:]


def _table(section: _Section) -> Static:
    title, rows = section
    table = Table.grid(Column(style="bold", min_width=10, no_wrap=True), Column(), padding=(0, 1))
    for term, meaning in rows:
        table.add_row(Text(term), Text(meaning))
    panel = Static(table, classes="section")
    panel.border_title = title
    return panel
