"""Colour scales that keep slopes visible.

A maze's values crowd into a small part of their range, so equal steps of colour are given to
equal shares of the cells: the scale is linear between the eighths of their distribution.
"""

from dataclasses import dataclass

import numpy as np

from mbrl_core.arrays import Floats, Ints
from tui.drawing.colours.inks import Ink

_SAMPLE = 20_000
_DIGITS, _TINY = 5, 1e-200
"""Numbers that agree in so many digits of the largest share a colour, whatever their unit."""


@dataclass(frozen=True)
class Scale:
    knots: tuple[float, ...]
    """Rising numbers that stand at even distances along the ramp. Empty if nothing is known."""
    ramp: Ink = Ink.RAMP

    @classmethod
    def fit(cls, *layers: Floats, ramp: Ink = Ink.RAMP) -> "Scale":
        known = np.concatenate([layer[np.isfinite(layer)] for layer in layers])
        if not len(known):
            return cls((), ramp)
        eighths = np.quantile(known[:: len(known) // _SAMPLE + 1], np.arange(1, 8) / 8)
        size = max(np.abs(known).max(), _TINY)
        grain = 10 ** np.floor(np.log10(size) - _DIGITS)
        knots = np.unique(np.round(np.array([known.min(), *eighths, known.max()]) / grain)) * grain
        # Round knots read better, and hold still, so that fewer cells change colour.
        gaps = np.diff(knots, prepend=-np.inf, append=np.inf)
        room = np.minimum(gaps[:-1], gaps[1:]).clip(max=size)
        units = 10 ** np.floor(np.log10(room / 3))
        return cls(tuple((np.round(knots / units) * units + 0.0).tolist()), ramp)

    def marks(self, count: int) -> list[float]:
        """The numbers at up to `count` even distances along the ramp, its ends among them."""
        if len(self.knots) <= count:
            return list(self.knots)
        places = np.linspace(0, len(self.knots) - 1, count)
        return list(np.interp(places, range(len(self.knots)), self.knots))

    def levels(self, numbers: Floats, count: int) -> Ints:
        """Each number's level, from 0 to `count` - 1, and -1 for NaN, which stands for unknown."""
        if not self.knots:
            return np.full(numbers.shape, -1)
        places = np.interp(numbers, self.knots, np.linspace(0, count, len(self.knots)))
        return np.where(np.isnan(numbers), -1, places.clip(max=count - 1)).astype(np.int64)
