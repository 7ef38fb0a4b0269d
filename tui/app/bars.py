"""The lines above and below the panels: the status, what just happened, and the keys."""

from rich.text import Text
from textual.geometry import Size

from mbrl_core.maze.maze import Maze
from mbrl_core.text import printable
from tui.app import hints, steering
from tui.app.frame import Frame, Mode, Status
from tui.app.messages import last_line
from tui.app.panel import Panel
from tui.app.view import View
from tui.drawing.readouts.story import tell_decision
from tui.drawing.scenes.board import board_of
from tui.drawing.scenes.scene import NAMES
from tui.drawing.typesetting.fitting import Part, dim, fitted, flow
from tui.drawing.typesetting.labels import method_label
from tui.drawing.typesetting.numbers import rough

_SUBJECT_WIDTH, _CLOCK_WIDTH = 22, 30
_READABLE_SPEED = 2
"""Up to this many steps a second, each is told."""


class StatusBar(Panel):
    def draw(self, frame: Frame, view: View, mode: Mode, width: int) -> None:
        clock = _clock(frame.status, mode, max(width - _SUBJECT_WIDTH, _CLOCK_WIDTH))
        subject = self._subject(frame, view, max(width - clock.cell_len - 3, 0))
        self.show([Text.assemble(" ", subject, " ", clock)])

    def _subject(self, frame: Frame, view: View, width: int) -> Text:
        setup, snapshot = frame.setup, frame.of(view.shown)
        name = Text.assemble((printable(setup.world.name), "bold"))
        name.truncate(max(width // 3, 5), overflow="ellipsis")
        style = frame.styles[view.shown % len(frame.styles)]
        parts = [
            Part(name if setup.source else name + "*", 3),
            Part(method_label(snapshot.method, style, False, width // 2, self.look), 4),
            Part(Text.assemble(("steered" * snapshot.steered, "bold")), 5),
            Part(dim(snapshot.phase and f"({snapshot.phase})"), 1),
            Part(dim(f"seed {setup.seed}"), 2),
        ]
        subject = fitted(parts, width)
        subject.align("left", width)
        return subject


def _clock(status: Status, mode: Mode, width: int) -> Text:
    # Just after `f`, the frame still has the speed of the mode before.
    is_outdated = (status.mode == "fast") != (mode == "fast")
    speed = "" if is_outdated else f"{rough(round(status.speed))}/s"
    parts = [
        Part(dim("compiling…" if status.compiling else ""), 2),
        Part(Text.assemble("step ", (f"{status.step:,}", "bold")), 3),
        Part(Text.assemble((f" {mode} ", "bold reverse")), 3),
        Part(dim(status.errand or speed), 1),
    ]
    return fitted(parts, width)


class Footer(Panel):
    def wrap(self, notice: str, screen: Size) -> list[Text]:
        """A notice's lines. The footer grows to hold them."""
        if not notice:
            return []
        text = Text.assemble((printable(notice), "bold"))
        return list(text.wrap(self.app.console, max(screen.width - 2, 8)))[: screen.height // 3]

    def draw(
        self, frame: Frame, view: View, mode: Mode, notice: list[Text], key: list[Text], width: int
    ) -> None:
        """`key` is the key to the world's symbols, if its panel had no room for it."""
        story = notice or [self._story(frame, view, key, width - 2)]
        lines = [*story, self._hints(frame, view, mode, width - 2)]
        self.styles.height = len(lines)
        self.show([Text.assemble(" ", line) for line in lines])

    def _hints(self, frame: Frame, view: View, mode: Mode, width: int) -> Text:
        world, lead = frame.of(view.shown).world, Text()
        if view.update is not None:
            wanted = hints.INSIDE
        elif view.brush:
            wanted = hints.EDITING
        elif view.steering:
            lead = steering.prompt(board_of(world), view)
            wanted = (("↑" if lead else "arrows", "act", 9), *hints.STEERING)
        else:
            usual = (hint for hint in hints.USUAL if hint[0] != "e" or isinstance(world, Maze))
            wanted = (("space", "play" if mode == "paused" else "pause", 9), *usual)
        return lead + hints.draw_hints(wanted, width - lead.cell_len, self.look)

    def _story(self, frame: Frame, view: View, key: list[Text], width: int) -> Text:
        snapshot, status = frame.of(view.shown), frame.status
        if snapshot.failure:
            return Text(printable(f"{snapshot.method} failed: {last_line(snapshot.failure)}"))
        if view.brush:
            end = frame.setup.world.next_change(status.step)
            until = f"until {end:,}" if end else "on"
            return Text.assemble(
                (f"Editing from step {status.step:,} {until}. ", "bold"),
                f"Click: {NAMES.get(view.brush, 'free')}. Right click: free.",
            )
        if view.shown in frame.waiting:
            return dim("This method joins in as soon as it is compiled.")
        if view.steering and not (snapshot.decision and snapshot.decision.steered):
            return Text(
                printable(f"You choose the actions of {snapshot.method}, and it learns from them.")
            )
        slow = status.mode == "paused" or status.speed <= _READABLE_SPEED
        if snapshot.decision and slow and not (key and (view.routes or view.update)):
            return tell_decision(snapshot.decision, width)
        if key:
            return flow(key, width)[0]
        if snapshot.events:
            step, text = snapshot.events[-1]
            return dim(f"At {step:,}: {text}")
        return Text()
