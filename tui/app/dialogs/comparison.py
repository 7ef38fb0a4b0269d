"""The screen of a comparison over many seeds, which fills in while the keys stay live."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.events import ScreenResume
from textual.widget import Widget
from textual.widgets import Static

from mbrl_core.experiment.report.mean_curves import CurvePanel
from tui.app.comparing import RUNS, Bulletin, Comparer, Findings
from tui.app.dialogs.base import Dialog
from tui.app.dialogs.save_results import SaveResultsDialog
from tui.app.messages import last_line
from tui.app.setup import Setup
from tui.drawing.look import Look
from tui.reporting.curves import draw_curves

_BAR_WIDTH = 20


class _Curves(Widget):
    panel: CurvePanel | None = None

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look

    def render(self) -> Text:
        return draw_curves(self.panel, *self.size, self._look) if self.panel else Text()


class ComparisonScreen(Dialog[None]):
    """Starts when first shown. If installed in the app, it goes on while the maze is in front."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("x", "cancel"),
        Binding("r", "resume"),
        Binding("s", "save"),
        Binding("q,c", "leave"),
    ]
    keys = "s save  x cancel  r resume  ↑↓ scroll  esc back"

    def __init__(self, setup: Setup, look: Look, on_keep: Callable[[Path], object]) -> None:
        """Until the user saves them, runs are kept in a folder, which `on_keep` is told of."""
        super().__init__()
        self.heading = f"{setup.world.name}: seeds {setup.seed} to {setup.seed + RUNS - 1}"
        self._comparer = Comparer(
            setup.question, look, partial(self.call_later, self._take), on_keep
        )
        self._bulletin = Bulletin()
        self._drawn: Findings | None = None
        self._progress = Static(id="progress")
        self._curves = _Curves(look)
        self._first_table, self._other_tables = Static(), Static()

    def compares(self, setup: Setup) -> bool:
        return self._comparer.setup == setup.question

    def contents(self) -> ComposeResult:
        yield self._progress
        yield Static("Each mean has its 95% range, and says how it stands to the best.", id="marks")
        yield VerticalScroll(self._first_table, self._curves, self._other_tables)

    def on_mount(self) -> None:
        self._comparer.start()

    def on_unmount(self) -> None:
        self._comparer.cancel()

    def action_cancel(self) -> None:
        self._comparer.cancel()

    def action_resume(self) -> None:
        if self._bulletin.state != "done":
            self.say("")
            self._take(replace(self._bulletin, state="running", error=""))
            self._comparer.start()

    def _take(self, bulletin: Bulletin) -> None:
        self._bulletin = bulletin
        if bulletin.error:
            self.say(bulletin.error, error=True)
        if self.is_current:
            self._draw()
        elif bulletin.state == "done":
            self.app.notify("The comparison is done.")

    @on(ScreenResume)
    def _draw(self) -> None:
        bulletin, findings = self._bulletin, self._bulletin.findings
        filled = round(bulletin.share * _BAR_WIDTH)
        runs = f"{len(findings.results.runs)} of {bulletin.total} runs" if findings else ""
        bar = Text.assemble("█" * filled, ("░" * (_BAR_WIDTH - filled), "dim"))
        self._progress.update(
            Text("  ").join([bar, Text(bulletin.state, "bold"), Text(runs)]), layout=False
        )
        if findings and findings is not self._drawn:
            self._drawn, self._curves.panel = findings, findings.curves
            self._curves.refresh()
            self._first_table.update(findings.first_table)
            self._other_tables.update(findings.other_tables)
            for method, traceback in findings.results.failures.items():
                self.say(f"{method} failed: {last_line(traceback)}", error=True)

    def action_save(self) -> None:
        if self._drawn is None or not self._drawn.results.runs:
            self.say("No run has finished yet.")
            return
        is_complete = self._bulletin.state == "done"

        def saved(path: Path) -> None:
            self.say(f"Saved in {path}, for `mbrl report`.")
            if is_complete:
                self._comparer.note_all_saved(path)

        SaveResultsDialog(self._drawn.results).ask(saved)
