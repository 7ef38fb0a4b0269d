"""Checks of what a program passes in. Each gives the value back, or raises an `InputError`."""

from math import inf
from numbers import Real
from operator import index
from os import PathLike
from pathlib import Path
from typing import Any, SupportsIndex, TypeVar

import numpy as np

from mbrl_core.errors import InputError
from mbrl_core.files import path_of

T = TypeVar("T")

MAX_PAIRS = 20_000_000
"""Of states and actions, in a table or an agent. A method keeps several numbers for each."""


def whole_number(name: str, value: SupportsIndex, low: int = 0, high: float = inf) -> int:
    """As a plain int. A float is refused, as it is for any index."""
    try:
        if low <= (number := index(value)) <= high:
            return number
    except TypeError:
        pass
    allowed = f"from {low:,} to {high:,}" if high < inf else f"(an int) from {low:,} up"
    raise InputError(f"{name} must be a whole number {allowed}, not {value!r:.60}")


def whole_amount(name: str, value: Any, low: int = 0, high: float = inf) -> int:
    """As `whole_number`, but an amount may be written as 1e3."""
    is_whole = isinstance(value, Real) and value % 1 == 0
    return whole_number(name, int(value) if is_whole else value, low, high)


def of_type(value: object, kind: type[T], expected: str) -> T:
    if not isinstance(value, kind):
        raise InputError(f"expected {expected}, not {value!r:.60}")
    return value


def folder_path(path: object) -> Path:
    if not isinstance(path, str | PathLike):
        raise InputError(f"expected the path of a folder, not {path!r:.60}")
    return path_of(path)


def plain(value: Any) -> Any:
    """One of numpy's numbers as Python's, so that it is saved and compiled as any other is."""
    return value.item() if isinstance(value, np.generic) else value
