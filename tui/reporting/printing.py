"""An experiment's tables, for Rich. Cells are `Text`, so users' names are never markup."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table as RichTable
from rich.text import Text

from mbrl_core.experiment.report.entries import Entry, Table
from mbrl_core.experiment.report.mean_curves import panel_of, styles_of
from mbrl_core.experiment.report.sections import Report
from mbrl_core.experiment.results import Results
from mbrl_core.styles import MethodStyle
from mbrl_core.text import printable
from tui.drawing.look import Look
from tui.drawing.typesetting.labels import short_name
from tui.reporting.curves import draw_curves

CHART_SIZE = 100, 18
"""The widest that a printed chart gets, and its height."""


def draw_report(
    results: Results, report: Report, width: int, look: Look, scale: str | None = None
) -> RenderableType:
    """For each section its tables and its curves, and then the notes."""
    parts: list[RenderableType] = []
    for section in report.sections:
        panel = panel_of(results, section.problems, scale)
        parts += [
            Text(look.spell(section.title) + "\n", "bold"),
            *draw_tables(section.tables, results, look),
            Text(f"Mean {panel.quantity}, by {panel.across}", "italic"),
            draw_curves(panel, min(width, CHART_SIZE[0]), CHART_SIZE[1], look),
            Text(),
        ]
    return Group(*parts, draw_notes(report.notes, look))


def draw_notes(lines: Iterable[str], look: Look) -> Text:
    return Text(look.spell("\n".join(lines)), "dim")


def draw_tables(tables: Iterable[Table], results: Results, look: Look) -> Iterator[RenderableType]:
    """Each under its title. A method has the colour and marker of its curve."""
    styles = styles_of(results)
    for table in tables:
        yield Group(Text(table.title, "italic"), _Fitted(table, styles, look), Text())


@dataclass(frozen=True)
class _Fitted:
    """Where room is short, columns close up, and methods go by short names if those differ.

    Columns that still do not fit go on in a further block below.
    """

    table: Table
    styles: Mapping[str, MethodStyle]
    look: Look

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        def fits(drawn: RichTable) -> bool:
            roomier = options.update_width(options.max_width + 1)
            return console.measure(drawn, options=roomier).maximum <= options.max_width

        names, short = [*self.styles], list(map(short_name, self.styles))
        waiting = range(len(self.table.headings))
        if fits(whole := self._draw(names, waiting, gap=2)):
            yield whole
            return
        names = short if len(set(short)) == len(short) else names
        while waiting:
            count = len(waiting)
            while not fits(block := self._draw(names, waiting[:count], gap=1)) and count > 1:
                count -= 1
            yield block
            waiting = waiting[count:]

    def _draw(self, names: Sequence[str], places: range, gap: int) -> RichTable:
        table, look, labels = self.table, self.look, {"": Text()}
        for method, name in zip(self.styles, names, strict=True):
            style, marker = look.series(self.styles[method])
            labels[method] = Text(f"{marker} {look.spell(printable(name))}", style)
        drawn = RichTable(box=None, padding=(0, 0, 0, gap), pad_edge=False, header_style="dim")
        drawn.add_column(overflow="fold")
        columns = [_align([entries[place] for _, entries in table.rows], look) for place in places]
        for place in places:
            heading = Text(look.spell(table.headings[place]))
            drawn.add_column(heading, justify="center", overflow="fold")
        for (method, _), *cells in zip(table.rows, *columns, strict=True):
            drawn.add_row(labels[method], *cells, style=None if method else "dim")
        return drawn


def _align(column: Sequence[Entry], look: Look) -> list[Text]:
    """Figures end under each other, and their details and verdicts begin under each other."""
    figure, detail, verdict = (max(map(len, part)) for part in zip(*column, strict=True))
    cells = []
    for entry in column:
        weight = "bold" if entry.is_among_best else ""
        cell = Text.assemble((entry.figure.rjust(figure), weight), justify="left")
        if detail:
            cell.append(look.spell(f" {entry.detail:{detail}}"), "dim")
        if verdict:
            cell.append(f" {entry.verdict:{verdict}}", weight)
        cells.append(cell)
    return cells
