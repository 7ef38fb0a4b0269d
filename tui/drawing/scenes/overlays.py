"""What can be laid over a world: one number for each state, from what a learner knows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mbrl_core.arrays import Flags, Floats, Ints
from mbrl_core.run.snapshot import Maps
from tui.drawing.colours.inks import Ink


@dataclass(frozen=True)
class Knowledge:
    """A learner's tables at some step, and the true values if they are at hand."""

    maps: Maps
    step: int
    optimal_values: Floats | None = None

    @cached_property
    def visits(self) -> Floats:
        return _across_actions(np.add, self.maps.tries)

    @cached_property
    def values(self) -> Floats:
        return _across_actions(np.maximum, self.maps.q)

    @property
    def acted(self) -> Flags:
        return self.tried > 0

    @cached_property
    def tried(self) -> Floats:
        """The share of each state's actions that have been tried."""
        tried = (self.maps.tries > 0).astype(np.uint16)
        return np.asarray(_across_actions(np.add, tried) / tried.shape[1])

    @cached_property
    def greedy(self) -> Ints:
        return np.asarray(self.maps.q.argmax(axis=1))

    def layer(self, overlay: "Overlay") -> Floats | None:
        """An overlay's numbers by state, NaN where unknown; None if the learner has none."""
        numbers = overlay.measure(self)
        return None if numbers is None else np.where(self.acted, numbers, np.nan)


@dataclass(frozen=True)
class Overlay:
    name: str
    meaning: str
    measure: Callable[[Knowledge], Floats | None]
    lacking: str = ""
    """Why there may be nothing to show."""
    ramp: Ink = Ink.RAMP


def _across_actions(combine: np.ufunc, table: NDArray[np.number]) -> Floats:
    # Several times faster than reducing along so short an axis.
    result = table[:, 0].copy()
    for column in table.T[1:]:
        combine(result, column, out=result)
    return np.asarray(result, np.float64)


def _exploration(knowledge: Knowledge) -> Floats | None:
    table = knowledge.maps.exploration
    return None if table is None else _across_actions(np.maximum, table)


def _age(knowledge: Knowledge) -> Floats:
    return np.asarray(knowledge.step - knowledge.maps.last_visit, np.float64)


def _optimism(knowledge: Knowledge) -> Floats | None:
    table = knowledge.maps.upper
    return None if table is None else _across_actions(np.maximum, table) - knowledge.values


def _error(knowledge: Knowledge) -> Floats | None:
    optimal = knowledge.optimal_values
    return None if optimal is None else np.abs(knowledge.values - optimal)


VALUE = Overlay("value", "reward expected from here", lambda knowledge: knowledge.values)
EXPLORATION = Overlay(
    "exploration", "how much is left to try from here", _exploration, "not in this method"
)
VISITS = Overlay("visits", "steps taken from here", lambda knowledge: knowledge.visits)
AGE = Overlay("age", "steps since the last visit", _age)
OPTIMISM = Overlay(
    "optimism", "how much better it might be", _optimism, "this method has no upper bounds now"
)
ERROR = Overlay("error", "distance from the true value", _error, "solving…", Ink.WARM_RAMP)

OVERLAYS = (VALUE, EXPLORATION, VISITS, AGE, OPTIMISM, ERROR)
