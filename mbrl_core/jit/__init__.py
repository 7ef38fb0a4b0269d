"""Compiles plain Python with numba. Only `compiler/` knows numba, and nothing needs it.

`@jitable` marks a function, or a NamedTuple with methods, as usable in compiled code, and leaves
it as it is. `Kernel` is the way in from ordinary Python. Compiled code keeps no reference counts,
which doubles its speed, so it must not allocate: callers hand it every array that it writes.
It must not return an array either. Both ways give the same bits. A part needs at least one field.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.util import find_spec
from typing import Any, Generic, ParamSpec, Self, TypeVar

P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T")

INNER_LOOPS = "mbrl_core.agents.parts.", "mbrl_core.mdp."
"""Compiled code in these packages must use no negative index. Allowing for one costs 5%."""

_interpreting = ContextVar("interpreting", default=False)
_only_loading = ContextVar("only_loading", default=False)
UNREGISTERED: list[Any] = []
"""What is `jitable`, until the compiler has been told of it."""


def jitable(definition: T) -> T:
    """Let compiled code call this function, or the methods of this NamedTuple."""
    UNREGISTERED.append(definition)
    return definition


@contextmanager
def interpreted() -> Iterator[None]:
    """Run kernels as plain Python in this thread."""
    token = _interpreting.set(True)
    try:
        yield
    finally:
        _interpreting.reset(token)


class CompileError(Exception):
    """Its text gives the cause and the line."""


class NotOnDiskError(Exception):
    pass


def is_compiled(action: Callable[[], object]) -> bool:
    """Do `action`, but give up at a kernel that is yet to be compiled into the disk cache."""
    token = _only_loading.set(True)
    try:
        action()
    except NotOnDiskError:
        return False
    finally:
        _only_loading.reset(token)
    return True


class Kernel(Generic[P, R]):
    """A function that is compiled for the argument types of its first call, and keeps to them."""

    def __init__(self, function: Callable[P, R]) -> None:
        self.function = function
        self._compiled: Callable[P, R] | None = None

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if _interpreting.get():
            return self.function(*args, **kwargs)
        if self._compiled is None:
            self._compiled = _specialise(self.function, args)
        return self._compiled(*args, **kwargs)

    def __reduce__(self) -> tuple[type[Self], tuple[Callable[P, R]]]:
        return type(self), (self.function,)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _specialise(function: Any, arguments: tuple[Any, ...]) -> Any:
    if find_spec("numba") is None:
        return function
    from mbrl_core.jit.compiler.kernels import specialise

    if (compiled := specialise(function, arguments, not _only_loading.get())) is None:
        raise NotOnDiskError
    return compiled
