"""Running an experiment from the command line, under a progress bar."""

import logging
from contextlib import nullcontext

import typer
from rich import progress as bars
from rich.console import Console

from mbrl_core.experiment.execution.cluster import connect
from mbrl_core.experiment.execution.runner import Progress
from mbrl_core.experiment.experiment import Experiment
from tui.commands.outputs import Outputs
from tui.commands.writing import tell
from tui.interrupt import INTERRUPTED


def run_experiment(
    experiment: Experiment, outputs: Outputs, jobs: int | None, scheduler: str | None
) -> None:
    """After Ctrl+C the runs that have finished are shown, and only the folder has been written."""
    logging.getLogger("mbrl_core").addHandler(logging.NullHandler())  # Failures are told last.
    bar, out = _Bar("connecting" if scheduler else "compiling"), outputs.folder
    try:
        with nullcontext() if scheduler is None else connect(scheduler) as cluster, bar.display:
            if cluster and not cluster.threads():
                tell("The scheduler has no workers yet. Waiting for some.")
            results = experiment.run(jobs=jobs, executor=cluster, out=out, watch=bar.update)
    except KeyboardInterrupt:
        tell(
            "Stopped. With --out DIR, finished runs are kept for next time."
            if out is None
            else f"Stopped. Finished runs are in {out}; the same command goes on from there."
        )
        if bar.progress and (so_far := bar.progress.results()).runs:
            outputs.show(so_far)
        raise typer.Exit(INTERRUPTED) from None
    if bar.progress and bar.progress.reused:
        tell(f"{bar.progress.reused} of {bar.progress.total} runs were in {out} already.")
    outputs.deliver(results)


class _Bar:
    """On standard error, and only if that is a terminal."""

    def __init__(self, first: str) -> None:
        console = Console(stderr=True)
        self.progress: Progress | None = None
        self.display = bars.Progress(
            bars.BarColumn(),
            bars.TextColumn("{task.description}"),
            bars.TimeRemainingColumn(),
            console=console,
            refresh_per_second=4,
            speed_estimate_period=600,
            transient=True,
            disable=not console.is_terminal,
        )
        self._task = self.display.add_task(first, total=None)

    def update(self, progress: Progress) -> None:
        runs = f"{progress.done} of {progress.total} runs, time left"
        if self.progress is None:  # Reused runs took no time, and must not count as speed.
            self.display.remove_task(self._task)
            self._task = self.display.add_task(runs, total=1, completed=progress.share)  # type: ignore[arg-type]
        self.progress = progress
        self.display.update(self._task, completed=progress.share, description=runs)
