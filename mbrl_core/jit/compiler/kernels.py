"""Finds a kernel's machine code: in memory, on the disk, or by compiling it."""

import pickle
import sys
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from mbrl_core.jit import INNER_LOOPS
from mbrl_core.jit.cache import cache_key, load, store
from mbrl_core.jit.compiler import linked_lists, vectors  # noqa: F401
from mbrl_core.jit.compiler.by_reference import type_of
from mbrl_core.jit.compiler.calls import OPTIONS, register_marked
from mbrl_core.jit.compiler.faults import raising_the_innermost
from mbrl_core.jit.compiler.haste import hastily
from mbrl_core.jit.compiler.linking import KernelCompiler

_COMPILER = [file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))]

_loaded: dict[object, Any] = {}


def specialise(function: FunctionType, arguments: tuple[Any, ...], may_compile: bool) -> Any:
    """The function's machine code for these types, or None if that would have to be compiled."""
    if numba.config.DISABLE_JIT:
        return function
    signature = tuple(map(type_of, arguments))
    if not _loaded.get((function, signature)):
        with global_compiler_lock:
            if not _loaded.get((function, signature)):  # Another thread may have come first.
                key = cache_key(function, arguments, (str(signature), _setting()))
                found = _load(key) or (_compile(function, signature, key) if may_compile else None)
                _loaded[function, signature] = found
    return _loaded[function, signature]


def _setting() -> object:
    """All that decides the machine code beside its source: versions, options and the processor."""
    versions = sys.version, numba.__version__, np.__version__
    options = numba.config.BOUNDSCHECK, INNER_LOOPS, _COMPILER
    return versions, options, cpu_target.target_context.codegen().magic_tuple()


def _load(key: str) -> Any:
    """Numba's own cache would miss edits to other files, and stay broken once it is damaged."""
    if (stored := load(key)) is None:
        return None
    return CompileResult._rebuild(cpu_target.target_context, *pickle.loads(stored)).entry_point


def _compile(function: FunctionType, signature: tuple[Any, ...], key: str) -> Any:
    register_marked()
    # With the key in its name, its symbols cannot clash with those that another process stored.
    twin = FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
    twin.__qualname__ = key
    dispatcher = numba.njit(nogil=True, pipeline_class=KernelCompiler, **OPTIONS)(twin)
    with raising_the_innermost():
        entry_point = hastily(lambda: dispatcher.compile(signature))
    result = dispatcher.overloads[signature]._replace(signature=None, type_annotation=None)
    for environment in result._find_referenced_environments():
        result.library.codegen.set_env(environment.env_name, environment)
    result.fndesc.argtypes = ()  # They name classes, which loading need not import.
    store(key, pickle.dumps(result._reduce()))
    return entry_point
