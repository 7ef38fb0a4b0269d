"""The widget that every part of the main screen is: rows of text, repainted only if they change."""

from collections.abc import Sequence
from functools import cached_property
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.filter import LineFilter
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.drawing.look import Look
from tui.drawing.painting.canvas import Row


class Panel(Widget):
    ALLOW_SELECT = False

    def __init__(self, look: Look, id: str | None = None) -> None:
        super().__init__(id=id)
        self.look = look
        self.auto_links = False
        self._lines: Sequence[Row | Text] = ()
        self._titles = Text(), Text()

    def place(self, region: Region) -> None:
        """Take this part of the stage, or hide if it is empty."""
        self.display, self.styles.offset = bool(region), region.offset
        self.styles.width, self.styles.height = region.size

    def show(self, lines: Sequence[Row | Text]) -> None:
        pairs = enumerate(zip_longest(lines, self._lines))
        changed = [Region(0, y, self.size.width, 1) for y, (new, old) in pairs if new != old]
        self._lines = lines
        if changed:
            self.refresh(*changed)

    def entitle(self, name: str, detail: str = "", subtitle: Text | None = None) -> None:
        """Write on the border. That repaints the whole panel, and so is done only for a change."""
        title = Text.assemble((name, "bold"), (f" · {detail}" if detail else "", "dim"))
        titles = title, subtitle or Text()
        if titles != self._titles:
            self.border_title, self.border_subtitle = self._titles = titles

    def segments(self, text: Text) -> Row:
        """Styles must be in the text's spans: that is all that comparing two texts looks at."""
        return list(Segment.apply_style(text.render(self.app.console), self._base))

    @cached_property
    def _base(self) -> Style:
        return self.rich_style

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else []
        return Strip(self.segments(line) if isinstance(line, Text) else line)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """What is drawn here is in the right colours already, and filtering it is slow."""
        return ()
