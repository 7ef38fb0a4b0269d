"""Three savings around a compilation, which together take a third off its time."""

import gc
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, TypeVar

from numba.core.targetconfig import ConfigStack
from numba.core.types.functions import BaseFunction

T = TypeVar("T")

_type_call = BaseFunction.get_call_type
_call_types: dict[object, Any] = {}


def hastily(compiling: Callable[[], T]) -> T:
    """The caller holds numba's lock, so no other code is compiled meanwhile."""
    with ExitStack() as undo:
        if gc.isenabled():
            gc.disable()  # The compiler makes many objects and little garbage.
            undo.callback(gc.enable)
        BaseFunction.get_call_type = _remembering  # type: ignore[method-assign, assignment]
        undo.callback(setattr, BaseFunction, "get_call_type", _type_call)
        return _on_a_roomy_stack(compiling)


def _remembering(function: Any, context: Any, arguments: Any, keywords: Any) -> Any:
    """Numba tries dozens of overloads at each `a[i]` or `x + y`, and again at the next one."""
    if keywords or getattr(ConfigStack.top_or_none(), "nrt", True):  # As in a user's own `njit`.
        return _type_call(function, context, arguments, keywords)
    if (key := (function, *arguments)) not in _call_types:
        _call_types[key] = _type_call(function, context, arguments, keywords)
    return _call_types[key]


def _on_a_roomy_stack(action: Callable[[], T]) -> T:
    """Python maps and unmaps memory whenever calls cross the end of its stack's 16 kB block.

    Numba's do so 100,000 times. A frame just over 512 kB gets a block of twice that.
    """
    return action()


_on_a_roomy_stack.__code__ = _on_a_roomy_stack.__code__.replace(co_stacksize=1 << 16)
