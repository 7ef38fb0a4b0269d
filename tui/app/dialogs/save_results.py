"""Saving the runs of a comparison."""

from itertools import count
from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Static

from mbrl_core.experiment.results import Results
from mbrl_core.experiment.storage.folder import save_results
from tui.app.dialogs.base import Dialog
from tui.app.dialogs.path_field import PathField


class SaveResultsDialog(Dialog[Path]):
    heading = "Save the results"
    keys = "enter save  tab complete  esc back"

    def __init__(self, results: Results) -> None:
        super().__init__()
        self._results = results
        folders = (f"results-{number}" for number in count(1))
        self._folder = PathField("folder", next(f for f in folders if not Path(f).exists()))

    def contents(self) -> ComposeResult:
        yield self._folder
        advice = f"The {len(self._results.runs)} finished runs, as `mbrl compare --out` saves them."
        yield Static(advice, classes="advice")

    def submit(self) -> None:
        path = self._folder.path()
        save_results(self._results, path.absolute())
        self.dismiss(path)
