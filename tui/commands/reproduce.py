"""`mbrl reproduce`: the paper's Table 1 beside ours."""

from dataclasses import replace

from tui.commands import options as opt


def command(
    runs: opt.RunsOption = 20,
    seed: opt.FirstSeedOption = 0,
    jobs: opt.JobsOption = None,
    out: opt.OutOption = None,
    scheduler: opt.SchedulerOption = None,
    as_json: opt.JsonOption = False,
    csv: opt.CsvOption = None,
    rows: opt.RowsOption = "tests",
    markdown: opt.MarkdownOption = None,
    latex: opt.LatexOption = None,
    plot: opt.PlotOption = None,
    scale: opt.ScaleOption = None,
    force: opt.ForceOption = False,
) -> None:
    """Run the paper's experiment, and print our table beside its Table 1."""
    from mbrl_core.experiment.report import published
    from tui.commands.outputs import Outputs
    from tui.commands.running import run_experiment

    table = {method: row._asdict() for method, row in published.TABLE_1.items()}
    outputs = replace(
        Outputs(as_json, csv, rows, markdown, latex, plot, scale, force, out),
        report=published.reproduction_of,
        more_json={"published": table, "note": published.RECONSTRUCTION},
    )
    run_experiment(published.protocol(runs, seed), outputs, jobs, scheduler)
