"""A sweep on the world: the states popped by number, the predecessors by letter, and the queue."""

from string import ascii_lowercase
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from mbrl_core.run.sweep_log import Kind, Update
from tui.drawing.colours.inks import Ink
from tui.drawing.colours.palette import Palette
from tui.drawing.painting.canvas import Row
from tui.drawing.painting.lettering import arrows_place
from tui.drawing.painting.pixels import ARROWS_FROM
from tui.drawing.painting.viewport import Viewport
from tui.drawing.scenes.board import Board
from tui.drawing.sweeps.page import Page

NOW, EARLIER, PREDECESSOR, QUEUED = Ink.CURSOR, Ink.TRAIL, Ink.START, Ink.OPTIMAL


class Badge(NamedTuple):
    text: str
    ink: Ink
    meaning: str

    def drawn(self, palette: Palette) -> Text:
        return Text.assemble(self.swatch(palette, self.text.center(3)))

    def swatch(self, palette: Palette, text: str) -> tuple[str, Style]:
        """Without colour, a line under a number tells it from a value or a state's name."""
        is_plain = palette.look.colours == "none" and self.ink in (EARLIER, QUEUED)
        return text, palette.swatch(self.ink)[1] + Style(underline=is_plain or None)


def badges_of(page: Page) -> dict[int, Badge]:
    """By state. A state that has several keeps the newest."""
    if page.number == 0:
        decision = page.recording.decision
        return {
            decision.arrived: Badge("j", PREDECESSOR, "where it arrived"),
            decision.state: Badge("i", NOW, "where it acted"),
        }
    badges: dict[int, Badge] = {}
    for update in page.so_far:
        if update.kind in (Kind.FIRST, Kind.REFRESHED):  # Another sweep counts from 1 again.
            badges.clear()
        if update.state is not None:
            badges[update.state] = done_badge(update)
    for state, _ in page.queue.head:  # One that is queued again keeps its number.
        badges[state] = Badge(badges[state].text if state in badges else "+", QUEUED, "queued")
    return badges | (newest_badges(page.update) if page.update else {})


def done_badge(update: Update) -> Badge:
    return Badge(str(update.number), EARLIER, "done")


def newest_badges(update: Update) -> dict[int, Badge]:
    meaning = "refreshed" if update.kind is Kind.REFRESHED else "predecessor"
    others = [one.state for one in update.touched if one.state != update.state]
    letters = ascii_lowercase.ljust(len(others), "*")
    badges = {state: Badge(letters[k], PREDECESSOR, meaning) for k, state in enumerate(others)}
    if update.state is not None:
        badges[update.state] = Badge(str(update.number), NOW, "now")
    return badges


def badge_key(badges: dict[int, Badge], palette: Palette) -> list[Text]:
    """A badge of each kind, and what it means."""
    samples = {badge.ink: badge for badge in sorted(badges.values(), reverse=True)}
    return [
        Text.assemble(samples[ink].drawn(palette), (f" {samples[ink].meaning}", "dim"))
        for ink in (NOW, PREDECESSOR, EARLIER, QUEUED)
        if ink in samples
    ]


def with_badges(
    picture: list[Row], badges: dict[int, Badge], board: Board, view: Viewport, palette: Palette
) -> list[Row]:
    """Each goes where a cell's arrows would. A cell that is too small shows only its colour."""
    rows, side = list(picture), view.cell_size
    room = 3 if side >= ARROWS_FROM else side
    for state, badge in sorted(badges.items(), key=lambda item: item[1].ink == NOW):
        if (cell := board.cell(state)) is None:
            continue
        y, middle = arrows_place(cell, view)
        x = middle - (room - 1) // 2
        text = badge.text if len(badge.text) <= room or badge.ink == NOW else "*"
        drawn = Segment(*badge.swatch(palette, text.center(room)))
        end, width = x + drawn.cell_length, view.size[1]
        if 0 <= y < len(rows) and x >= 0 and end <= width:
            left, _, right = Segment.divide(rows[y], [x, end, width])
            rows[y] = [*left, drawn, *right]
    return rows
