"""The pieces that a page of a recorded step is written in: numbers, names, lines and tables."""

from textwrap import wrap

from rich.text import Text

from mbrl_core.run.sweep_log import Move
from mbrl_core.text import printable
from tui.drawing.colours.palette import Palette
from tui.drawing.scenes.board import board_of
from tui.drawing.sweeps.badges import Badge
from tui.drawing.sweeps.page import Page
from tui.drawing.typesetting.columns import Column, draw_table

_WIDEST_TABLE = 52
_LONGEST_NAME = 12


def exact(number: float, digits: int = 5) -> str:
    """Enough digits to see a small change of a large value, in about seven characters."""
    size = abs(number)
    if 100 <= size < 1e6:
        digits = max(digits, len(f"{size:.0f}"))
    elif size < 0.1 or size >= 1e6:
        digits = min(digits, 3)
    return f"{number + 0.0:.{digits}g}".replace("e-0", "e-").replace("+0", "").replace("+", "")


class Writer:
    """Writes about a page, in lines of at most `width` characters."""

    def __init__(self, page: Page, width: int, palette: Palette) -> None:
        self.page, self.trace, self.width, self.palette = page, page.trace, width, palette
        self.decision = page.recording.decision
        self.board = board_of(self.decision.world)

    def _table(
        self, labels: list[Text], columns: list[Column], height: int, highlight: int | None = None
    ) -> list[Text]:
        return draw_table(labels, columns, min(self.width, _WIDEST_TABLE), height, highlight)

    def _label(self, state: int, badge: Badge) -> Text:
        return Text.assemble(badge.drawn(self.palette), f" {self._subject(state):<5}")

    def _subject(self, state: int) -> str:
        """A bare number could be taken for the number of an update."""
        return f"state {name}" if (name := self._name(state)).isdecimal() else name

    def _place(self, state: int) -> str:
        """In a sentence, 1,49 would read as a number."""
        return f"({name})" if "," in (name := self._subject(state)) else name

    def _name(self, state: int) -> str:
        name = printable(self.decision.world.state_name(state))
        return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"

    def _move(self, move: Move, digits: int = 5, gap: str = " ") -> str:
        """Old and new, or one number if they read the same. Without a `gap` it suits a table."""
        old, new = exact(move.old, digits), exact(move.new, digits)
        arrow = "->" if self.palette.look.ascii else "→"  # A lone > would read as "more than".
        if old == new:
            return f"stays {new}" if gap else new
        return gap.join([old, arrow, new])

    def _heading(self, text: str) -> list[Text]:
        return self._words(text, "bold")

    def _words(self, text: str, style: str = "") -> list[Text]:
        return [Text.assemble((line, style)) for line in wrap(text, max(self.width, 1))]
