"""The experiment behind `mbrl compare`, run on a thread that also does its statistics."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event, Thread
from typing import Literal, Self

from rich.console import Group, RenderableType

from mbrl_core.experiment.execution.runner import Progress
from mbrl_core.experiment.experiment import Experiment
from mbrl_core.experiment.report.mean_curves import CurvePanel, panel_of
from mbrl_core.experiment.report.sections import notes, sections
from mbrl_core.experiment.results import Results
from tui.app import rescue
from tui.app.setup import Setup
from tui.drawing.look import Look
from tui.reporting.printing import draw_notes, draw_tables

RUNS = 20


@dataclass(frozen=True)
class Findings:
    """The results so far, and what is drawn of them."""

    results: Results
    curves: CurvePanel
    first_table: RenderableType
    other_tables: RenderableType

    @classmethod
    def of(cls, results: Results, look: Look) -> Self:
        curves = panel_of(results, results.problems)
        tables = [table for section in sections(results) for table in section.tables]
        drawn = list(draw_tables(tables, results, look))
        return cls(
            results, curves, Group(*drawn[:1]), Group(*drawn[1:], draw_notes(notes(results), look))
        )


@dataclass(frozen=True)
class Bulletin:
    state: Literal["running", "done", "cancelled", "failed"] = "running"
    share: float = 0
    total: int = 0
    findings: Findings | None = None
    error: str = ""


@dataclass
class Comparer:
    """Until the user saves the runs they are kept in a folder, from which `start` also resumes."""

    setup: Setup
    look: Look
    on_news: Callable[[Bulletin], object]
    on_keep: Callable[[Path], object]
    """Is told of that folder. Both are called on the experiment's thread."""

    def __post_init__(self) -> None:
        self._kept: Path | None = None
        self._thread: Thread | None = None
        self._cancelled = Event()

    def start(self) -> None:
        self.cancel()
        self._cancelled = Event()
        self._thread = Thread(target=self._run, args=(self._thread, self._cancelled), daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._cancelled.set()

    def note_all_saved(self, path: Path) -> None:
        if self._kept and self._kept.resolve() != path.resolve():
            rescue.discard(self._kept)
            self._kept = None

    def _run(self, earlier: Thread | None, cancelled: Event) -> None:
        setup, latest = self.setup, Bulletin()

        def tell(bulletin: Bulletin) -> None:
            if cancelled is self._cancelled:  # Or else it has been started again.
                self.on_news(bulletin)

        def watch(progress: Progress) -> None:
            nonlocal latest
            findings = latest.findings
            if findings is None or progress.done != len(findings.results.runs):
                findings = Findings.of(progress.results(), self.look)
            tell(latest := Bulletin("running", progress.share, progress.total, findings))

        if earlier:
            earlier.join()  # It may still be writing to the folder.
        try:
            results = Experiment(
                setup.world,
                setup.methods,
                runs=RUNS,
                seed=setup.seed,
                steps=setup.schedule.steps,
                every=setup.schedule.every,
                measure=setup.measure,
            ).run(watch=watch, stop=cancelled, out=self._folder())
            latest = replace(latest, findings=Findings.of(results, self.look))
        except Exception as error:  # A crash would also lose the runs on the main screen.
            tell(replace(latest, state="failed", error=str(error) or repr(error)))
        else:
            is_done = len(results.runs) == latest.total
            tell(replace(latest, state="done" if is_done else "cancelled"))

    def _folder(self) -> Path | None:
        if self._kept is None:
            with suppress(OSError):  # With nowhere to keep them, runs can still be made and saved.
                self._kept = rescue.results_folder(self.setup.world)
                self.on_keep(self._kept)
        return self._kept
