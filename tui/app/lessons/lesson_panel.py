"""The lesson's text: under the scene a page at a time, or beside it on a wide screen."""

import re
from functools import lru_cache

from rich.console import Console
from rich.text import Text
from textual.geometry import NULL_REGION, Region, Size

from mbrl_core.text import printable
from tui.app.layout import BORDER
from tui.app.lessons.tour import Tour
from tui.app.panel import Panel
from tui.drawing.look import Look
from tui.drawing.typesetting.fitting import Part, dim, fitted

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
        hints = [
            ("enter", f"{'first page' if is_read else 'read on'} ({self.page + 1}/{pages})", 4),
            ("]", "next lesson", 3),
            ("[", "previous", 1),
            ("tab", "hide", 2),
        ]
        applies = pages > 1, not is_last, tour.place > 0, True
        parts = [
            Part(Text.assemble((key, _key_style(self.look)), " ", dim(word)), need)
            for (key, word, need), wanted in zip(hints, applies, strict=True)
            if wanted
        ]
        count = f"{tour.place + 1} of {len(tour.lessons)}" * (len(tour.lessons) > 1)
        self.entitle(printable(tour.lesson.title), count, fitted(parts, self._place.width - 6))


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
    return Text.assemble(*((piece, _key_style(look) * (i % 2)) for i, piece in enumerate(pieces)))


def _key_style(look: Look) -> str:
    return "bold #5fafd7" if look.colours in ("truecolor", "256") else "bold underline"
