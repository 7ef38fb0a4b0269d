"""Eight numbers side by side, which the processor adds or multiplies in one instruction.

In plain Python they are a slice of an array. Compiled code has `+`, `*` and these functions.
"""

import numpy as np

from mbrl_core.arrays import Floats

LANES = 8
Lanes = Floats


def aligned_zeros(size: int) -> Floats:
    """Lanes that start at a multiple of LANES then lie in one line of the processor's cache."""
    room = np.zeros(size + LANES)
    return room[-(room.ctypes.data // room.itemsize) % LANES :][:size]


def zero_lanes() -> Lanes:
    return np.zeros(LANES)


def read_lanes(array: Floats, start: int) -> Lanes:
    return array[start : start + LANES]


def write_lanes(array: Floats, start: int, lanes: Lanes) -> None:
    array[start : start + LANES] = lanes


def any_above(lanes: Lanes, limit: float) -> bool:
    return bool(lanes.max() > limit)


def sum_of(lanes: Lanes) -> float:
    """From left to right, so that the last bit is the same everywhere."""
    return float(lanes.cumsum()[-1])
