"""Where results go: to the terminal, and into the files that were asked for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from rich.console import Console

from mbrl_core.agents.recipe import unknown
from mbrl_core.errors import AgentError, InputError
from mbrl_core.experiment.report import documents, export, plot
from mbrl_core.experiment.report.sections import Report, report_of
from mbrl_core.experiment.results import Results
from mbrl_core.experiment.storage.folder_files import is_own_file
from mbrl_core.run.scales import SCALES
from tui.commands.writing import STANDARD_OUTPUT, check_target, deliver, real_path
from tui.drawing.look import Look
from tui.reporting.printing import draw_report


@dataclass(frozen=True)
class Outputs:
    """Checked when it is made, so that a long experiment does not end in a refusal."""

    json: bool
    csv: str | None
    rows: str
    markdown: str | None
    latex: str | None
    plot: str | None
    scale: str | None
    force: bool
    folder: str | None
    """That of the saved results, which may be yet to be made."""
    report: Callable[[Results], Report] = report_of
    more_json: Mapping[str, object] = field(default_factory=dict)

    def __post_init__(self) -> None:
        export.check_rows(self.rows)
        if self.scale not in (None, *SCALES):
            raise InputError(unknown("scale", str(self.scale), SCALES))
        if self.plot is not None:
            plot.check_plot(self.plot)
        targets = [target for target, _ in self._files()]
        for target in targets:
            self._check(target)
        if len(set(map(real_path, targets))) < len(targets):
            raise InputError("two outputs are going to the same place; give each its own file")

    def deliver(self, results: Results) -> None:
        """All that was asked for. Then a user's agent that failed is an `AgentError`."""
        if results.runs:
            self.show(results)
        for target, make in self._files():
            if results.runs or target == STANDARD_OUTPUT:
                deliver(make(results), target, self.force)
        if results.failures:
            raise AgentError("\n\n".join(f"{m} failed {e}" for m, e in results.failures.items()))

    def show(self, results: Results) -> None:
        """Print the tables and curves, unless a file has taken standard output."""
        if all(target != STANDARD_OUTPUT for target, _ in self._files()):
            console = Console()
            if not console.is_terminal:  # Nothing that reads a file wants its lines folded.
                console.width = max(console.width, 200)
            look, report = Look.for_printing(), self.report(results)
            console.print(draw_report(results, report, console.width, look, self.scale))

    def _check(self, target: str) -> None:
        if self.folder is not None and target != STANDARD_OUTPUT:
            file, folder = real_path(target), real_path(self.folder)
            if is_own_file(folder, file):
                raise InputError("the saved results need this name; choose another", target)
            if not file.parent.exists() and folder.is_relative_to(file.parent):
                return  # The experiment will make this folder.
        check_target(target, self.force)

    def _files(self) -> list[tuple[str, Callable[[Results], str | bytes]]]:
        makers: list[tuple[str | None, Callable[[Results], str | bytes]]] = [
            (STANDARD_OUTPUT if self.json else None, lambda r: export.to_json(r, **self.more_json)),
            (self.csv, lambda r: export.to_csv(r, self.rows)),
            (self.markdown, lambda r: documents.to_markdown(r, self.report)),
            (self.latex, lambda r: documents.to_latex(r, self.report)),
            (self.plot, self._plotted),
        ]
        return [(target, make) for target, make in makers if target is not None]

    def _plotted(self, results: Results) -> bytes:
        return plot.render(plot.plot_curves(results, scale=self.scale), self.plot or "")
