"""`mbrl report`: tables, CSV and plots from saved results."""

from typing import Annotated

import typer

from mbrl_core.errors import InputError
from tui.commands import options as opt
from tui.commands.writing import tell_notices


def command(
    folder: Annotated[str, typer.Argument(metavar="DIR", help="A folder that --out has made.")],
    steps: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Show the runs of N steps, and not the longest."),
    ] = None,
    as_json: opt.JsonOption = False,
    csv: opt.CsvOption = None,
    rows: opt.RowsOption = "tests",
    markdown: opt.MarkdownOption = None,
    latex: opt.LatexOption = None,
    plot: opt.PlotOption = None,
    scale: opt.ScaleOption = None,
    force: opt.ForceOption = False,
) -> None:
    """Show saved results again, or write them as CSV, Markdown, LaTeX or a plot."""
    from mbrl_core.experiment.storage.folder import load_results
    from tui.commands.outputs import Outputs

    outputs = Outputs(as_json, csv, rows, markdown, latex, plot, scale, force, folder)
    results = load_results(folder, steps)
    tell_notices(folder, results.notices)
    if not (results.runs or results.failures):
        raise InputError("no run has finished here yet", folder)
    outputs.deliver(results)
