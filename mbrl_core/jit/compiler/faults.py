"""Says why a function cannot be compiled. Numba says it again for each function that calls it."""

import linecache
import re
from collections.abc import Iterator
from contextlib import contextmanager
from types import FunctionType

from mbrl_core.jit import CompileError

_ALLOCATION = re.compile("NRT required|Only accept returning of array")
_NO_ALLOCATING = (
    "compiled code cannot make an array, a list or a string, not even for a moment. "
    "Work item by item, and write max(a) for a.max()"
)
_NOISE = re.compile(r"\x1b\[[0-9;]*m|Failed in \w+ mode pipeline.*\n|_[0-9a-f]{12}\b")
"""Colours, the name of each pass that failed, and the digest in the name of a part's type."""

_innermost: list[CompileError] = []


@contextmanager
def noting_faults(function: FunctionType) -> Iterator[None]:
    """The error goes on its way, since numba may yet succeed with other types."""
    noted = len(_innermost)
    try:
        yield
    except Exception as error:
        if len(_innermost) == noted:
            _innermost.append(_explained(function, error))
        raise


@contextmanager
def raising_the_innermost() -> Iterator[None]:
    _innermost.clear()
    try:
        yield
    except Exception as error:
        raise _innermost[-1] if _innermost else error from None


def _explained(function: FunctionType, error: Exception) -> CompileError:
    text, file = _NOISE.sub("", str(error)), function.__code__.co_filename
    cause = re.split(r"\n\s*\n|\nDuring:", text.strip())[0]
    if _ALLOCATION.search(text):
        cause = _NO_ALLOCATING
    found = re.search(rf"{re.escape(file)} \((\d+)\)", text)
    place = getattr(error, "loc", None)
    line = place.line if place and place.filename == file else function.__code__.co_firstlineno
    line = int(found[1]) if found else line
    return CompileError(f"{cause}\n  {file}, line {line}: {linecache.getline(file, line).strip()}")
