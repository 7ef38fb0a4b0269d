"""Seeing and changing a world's noise, discount and rewards."""

from dataclasses import asdict, replace

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from mbrl_core.maze.maze import Maze
from mbrl_core.maze.settings import checked_overrides, int_if_whole, with_settings
from mbrl_core.world import World
from mbrl_core.worlds.table import TableWorld
from tui.app.dialogs.base import Dialog, Field, parse_number

Changed = tuple[World, dict[str, str]]
"""A world, and the options of `mbrl watch` that give it its new settings."""


class SettingsDialog(Dialog[Changed]):
    heading = "Settings of the world"
    keys = "enter apply  tab next field  esc back"

    def __init__(self, world: World) -> None:
        super().__init__()
        self._world, self._before = world, {"discount": world.discount}
        if isinstance(world, Maze):
            self._before = {"noise": world.noise, **self._before, **asdict(world.rewards)}
        self._fields = {
            name: Field(name.replace("_", " "), str(number))
            for name, number in self._before.items()
        }

    def contents(self) -> ComposeResult:
        yield VerticalScroll(*self._fields.values(), can_focus=False)
        advice = "Its chances and rewards are its table's own, so only a maze has more settings."
        if isinstance(self._world, Maze):
            advice = "Noise is the chance of a random move. The last six are rewards."
        yield Static(f"{advice} A change starts the runs again.", classes="advice")

    def submit(self) -> None:
        numbers = {
            name: int_if_whole(parse_number(name.replace("_", " "), field.text))
            for name, field in self._fields.items()
        }
        if numbers == self._before:
            self.action_leave()
            return
        discount, noise = numbers.pop("discount"), numbers.pop("noise", None)
        settings, world = checked_overrides(discount, noise, numbers), self._world
        options = {"--discount": str(discount)}
        if isinstance(world, Maze):
            rewards = ",".join(f"{name}={number}" for name, number in numbers.items())
            options |= {"--noise": str(noise), "--rewards": rewards}
            self.dismiss((with_settings(world, settings), options))
        elif isinstance(world, TableWorld):
            self.dismiss((replace(world, discount=discount), options))
