"""Lets compiled code call what is marked `jitable`: functions, and the methods of parts."""

from functools import cache
from types import FunctionType
from typing import Any

import numba
from numba import types
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr
from numba.extending import register_jitable, register_model

from mbrl_core.jit import UNREGISTERED
from mbrl_core.jit.compiler.linking import CalleeCompiler

OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_CALLEE = {**OPTIONS, "forceinline": True, "pipeline_class": CalleeCompiler}

_parts: set[type] = set()


def register_marked() -> None:
    while UNREGISTERED:
        if isinstance(definition := UNREGISTERED.pop(), FunctionType):
            register_jitable(**_CALLEE)(definition)
        else:
            _parts.add(definition)


@infer_getattr
class _Methods(AttributeTemplate):
    key = types.BaseNamedTuple

    def generic_resolve(self, part: Any, name: str) -> Any:
        """Only public ones, since the cache's key leaves out the others."""
        method: Any = getattr(part.instance_class, name, None)
        is_public = isinstance(method, FunctionType) and not name.startswith("_")
        if is_public and _parts.intersection(part.instance_class.__mro__):
            return _BoundMethod(_template(method), part)
        return None


class _BoundMethod(types.BoundFunction):
    def get_impl_key(self, signature: Any) -> Any:
        return self.typing_key.get_impl_key(signature)


register_model(_BoundMethod)(lambda manager, method: manager[method.this])


@cache
def _template(method: FunctionType) -> type:
    """Types `part.method(...)` as `method(part, ...)`, and compiles that."""

    class Call(AbstractTemplate):
        dispatcher = numba.njit(no_cpython_wrapper=True, **_CALLEE)(method)
        key = types.Dispatcher(dispatcher)

        def generic(self, arguments: Any, keywords: Any) -> Any:
            arguments = self.this, *arguments
            return self.key.get_call_type(self.context, arguments, keywords).as_method()

    return Call
