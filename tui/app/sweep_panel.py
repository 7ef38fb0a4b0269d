"""The panel that tells of an open step, a page at a time."""

from textwrap import wrap

from rich.text import Text
from textual.geometry import Size

from mbrl_core.run.recording import Recording
from mbrl_core.text import printable
from tui.app.frame import Frame
from tui.app.panel import Panel
from tui.app.view import View
from tui.drawing.colours.palette import palette_for
from tui.drawing.sweeps.narrator import Narrator
from tui.drawing.sweeps.page import LAST, Page, length
from tui.drawing.typesetting.columns import beside

_TWO_COLUMNS, _QUEUE_WIDTH = 74, 28
_USUAL_STORY, _LEAST_QUEUE = 14, 4
"""The queue stays in one place under most stories, so that a key changes few characters."""


def page_of(frame: Frame | None, view: View) -> Page | None:
    """The page that is open, if the frame has a recording with any."""
    recording = frame and frame.recording
    if view.update is None or not isinstance(recording, Recording) or not recording.traces:
        return None
    return Page.at(recording, view.values, view.update)


class SweepPanel(Panel):
    def draw(self, frame: Frame, view: View, size: Size) -> None:
        page, title = page_of(frame, view), f"inside step {frame.status.step:,}"
        if view.update == LAST and frame.recording:
            view.update = page.number if page else 0
        if page is None:
            why = wrap(printable(_why_not(frame, view)), max(size.width - 2, 1))
            self.show([Text(f" {line}") for line in why])
            self.entitle(title)
            return
        margin = int(size.width > 40)
        width = size.width - 2 * margin
        lines = [_tabs(page, width), *[Text()] * (size.height > 20)]
        lines += self._body(page, width, size.height - len(lines))
        self.show([Text.assemble(" " * margin, line) for line in lines])
        self.entitle(title, f"{page.number} of {length(page.trace)}" if page.number else "")

    def _body(self, page: Page, width: int, height: int) -> list[Text]:
        palette = palette_for(self.look)
        is_beside = width >= _TWO_COLUMNS
        story_width = min(width - _QUEUE_WIDTH, 60) if is_beside else width
        narrator = Narrator(page, story_width - 2 * is_beside, palette)
        if page.update is None:
            return narrator.tell(height)
        story = narrator.tell(height if is_beside else height - _LEAST_QUEUE)
        top = max(len(story), min(_USUAL_STORY, height // 2 + 1))
        story += [Text()] * (top - len(story))
        if not is_beside:
            return story + narrator.queue(height - top)
        story += [Text(), *narrator.history(height - top - 1)]
        return beside(story, narrator.queue(height), story_width)


def _tabs(page: Page, width: int) -> Text:
    names = [trace.name for trace in page.recording.traces]
    gap = " " * (sum(len(name) + 2 for name in names) <= width)
    tabs = Text("" if gap else " ").join(
        Text.assemble((gap + name + gap, "bold reverse" if which == page.which else "dim"))
        for which, name in enumerate(names)
    )
    return tabs if tabs.cell_len <= width else Text.assemble((page.trace.name, "bold reverse"))


def _why_not(frame: Frame, view: View) -> str:
    if isinstance(frame.recording, Recording):
        return (
            f"{frame.of(view.shown).method} does no prioritized sweeping, so its step has no "
            "updates to go through. Press m for the next method, or s to add one such as frequency."
        )
    return frame.recording or "Recording the step…"
