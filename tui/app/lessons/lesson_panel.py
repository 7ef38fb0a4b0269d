"""The lesson's text: under the scene a page at a time, or beside it on a wide screen."""

import re
from functools import lru_cache
from itertools import cycle

from rich.console import Console
from rich.text import Text
from textual.geometry import NULL_REGION, Region, Size

from mbrl_core.text import printable
from tui.app.hints import draw_hints
from tui.app.layout import BORDER
from tui.app.lessons.tour import Tour
from tui.app.panel import Panel
from tui.app.theme import key_style
from tui.drawing.look import Look

_BESIDE_FROM, _COLUMN = 180, 60
_MARGINS = 2
_Page = list[Text]


class LessonPanel(Panel):
    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self.tour: Tour | None = None
        self.is_hidden, self.page = False, 0
        self._pages: list[_Page] = [[]]
        self._place: Region | None = None

    def begin(self, tour: Tour | None) -> None:
        self.tour, self.is_hidden, self.page = tour, False, 0

    def turn_page(self) -> None:
        self.page = self.page if self.is_hidden else (self.page + 1) % len(self._pages)
        self.is_hidden = False

    def take_room(self, stage: Size) -> Size:
        """Take a part of the stage, and return the size of the rest."""
        rest, place = stage.region, NULL_REGION
        if self.tour and not self.is_hidden:
            beside = stage.width >= _BESIDE_FROM
            width = (_COLUMN if beside else stage.width) - BORDER - _MARGINS
            height = stage.height - BORDER if beside else max((stage.height + 3) // 6, 1)
            self._pages = _pages(self.tour.lesson.text, max(width, 8), height, self.look)
            if beside:
                rest, place = rest.split_vertical(stage.width - _COLUMN)
            else:
                lines = max(map(len, self._pages))
                rest, place = rest.split_horizontal(max(stage.height - BORDER - lines, 1))
        if place != self._place:
            self._place = place
            self.place(place)
        return rest.size

    def draw(self) -> None:
        if not (self.tour and self._place):
            return
        tour, pages = self.tour, len(self._pages)
        self.page = min(self.page, pages - 1)
        self.show([Text(" ") + line for line in self._pages[self.page]])
        is_read, is_last = self.page + 1 == pages, tour.place + 1 == len(tour.lessons)
        reading = f"{'first page' if is_read else 'read on'} ({self.page + 1}/{pages})"
        applies = {
            ("enter", reading, 4): pages > 1,
            ("]", "next lesson", 3): not is_last,
            ("[", "previous", 1): tour.place > 0,
            ("tab", "hide", 2): True,
        }
        hints = draw_hints(tuple(filter(applies.get, applies)), self._place.width - 6, self.look)
        count = f"{tour.place + 1} of {len(tour.lessons)}" if len(tour.lessons) > 1 else ""
        self.entitle(printable(tour.lesson.title), count, hints)


@lru_cache(maxsize=4)
def _pages(text: str, width: int, height: int, look: Look) -> list[_Page]:
    """A paragraph begins a new page unless all of it fits on the present one."""
    console, pages = Console(), list[_Page]()
    for paragraph in re.split(r"\n\s*\n", text):
        items = re.split(r"\n(?=\s*(?:[-*•]|\d{1,2}[.)])\s)", paragraph)
        lines = [line for item in items for line in _with_keys(item, look).wrap(console, width)]
        if pages and len(pages[-1]) + 1 + len(lines) <= height:
            pages[-1] += [Text(), *lines]
        else:
            pages += [lines[first : first + height] for first in range(0, len(lines), height)]
    return pages


def _with_keys(words: str, look: Look) -> Text:
    """Plain text, in which only a `key` in backticks stands out."""
    pieces = re.split(r"`([^` ]+)`", printable(" ".join(words.split())))
    style = key_style(look, plain="bold underline")
    return Text.assemble(*zip(pieces, cycle(("", style))))
