"""Making a random maze."""

import random
from functools import partial

from textual.app import ComposeResult
from textual.widgets import Static

from mbrl_core.maze.generate import generate_maze, parse_size
from mbrl_core.maze.maze import Maze
from tui.app.dialogs.base import Dialog, Field, parse_number, parse_seed


def _parse_share(name: str, text: str) -> float:
    """0.2, 20% and 20 all mean a fifth."""
    number = parse_number(name, text)
    return number / 100 if number >= 1 and not text.endswith("%") else number


class GenerateDialog(Dialog[Maze]):
    heading = "Generate a maze"
    keys = "enter generate  tab next field  esc back"

    def __init__(self) -> None:
        super().__init__()
        self._size_field = Field("size", "50", "50, or 20x30")
        self._seed = Field("seed", str(random.randrange(1000)))
        self._shares = {name: Field(name, "20%") for name in ("walls", "penalties")}

    def contents(self) -> ComposeResult:
        yield from (self._size_field, self._seed, *self._shares.values())
        advice = "A size is one number, or rows by columns as in 20x30. A seed fixes the maze."
        yield Static(advice, classes="advice")

    def submit(self) -> None:
        (rows, columns), seed = parse_size(self._size_field.text), parse_seed(self._seed.text)
        shares = {name: _parse_share(name, field.text) for name, field in self._shares.items()}
        self.dismiss_with(partial(generate_maze, rows, columns, seed, **shares), "Generating...")
