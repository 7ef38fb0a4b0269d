"""Passes each part that holds arrays as one pointer.

Numba would pass a NamedTuple as all of its fields, and an array as seven more. An agent then has
hundreds, and most of the time to compile goes into handing them from one method to the next.
"""

from functools import cache
from hashlib import sha256
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import (
    NativeValue,
    lower_builtin,
    lower_getattr_generic,
    models,
    register_model,
    unbox,
)

from mbrl_core.jit.compiler.indexing import SHAPE, DenseArray

WORD = 8


class PartType(types.NamedTuple):
    """Its fields lie side by side in memory, each at a whole word, and never change."""

    def __init__(self, members: list[Any], cls: type) -> None:
        super().__init__(members, cls)
        digest = sha256(repr((cls.__qualname__, members)).encode()).hexdigest()
        self.name = f"{cls.__name__}_{digest[:12]}"
        self._key = cls, *(member._code for member in members)

    @property
    def key(self) -> object:
        return self._key

    @property
    def mangling_args(self) -> object:
        return self.name, ()


@register_model(PartType)
class _PartModel(models.OpaqueModel):
    def from_argument(self, builder: Any, pointer: Any) -> Any:
        """Any field of a kernel's argument can be read at any time, and nothing writes to it."""
        if "alwaysinline" not in builder.function.attributes:
            pointer.attributes.dereferenceable = WORD * _words(self.fe_type)
            pointer.attributes.align = WORD
            pointer.attributes.add("noalias")
        return pointer


def type_of(argument: object) -> Any:
    if isinstance(argument, tuple) and hasattr(argument, "_fields"):
        members = [type_of(member) for member in argument]
        if any(isinstance(member, types.Array | PartType) for member in members):
            return PartType(members, type(argument))
    if (
        isinstance(argument, np.ndarray)
        and argument.flags.c_contiguous
        and argument.dtype.kind in "biuf"
    ):
        return DenseArray(numba.typeof(argument))
    return numba.typeof(argument)


@cache
def _words(member: Any) -> int:
    if isinstance(member, PartType):
        return sum(map(_words, member))
    if isinstance(member, types.Array):
        return SHAPE + 2 * int(member.ndim)  # The shape and the strides come last.
    context = cpu_target.target_context
    return -(-int(context.get_abi_sizeof(context.get_value_type(member))) // WORD)


def _address(context: Any, builder: Any, part: PartType, pointer: Any, index: int) -> Any:
    offset = WORD * sum(map(_words, part.types[:index]))
    address = builder.gep(pointer, [cgutils.intp_t(offset)], inbounds=True)
    if isinstance(part[index], PartType):
        return address
    return builder.bitcast(address, context.get_value_type(part[index]).as_pointer())


def _member(context: Any, builder: Any, part: PartType, pointer: Any, index: int) -> Any:
    address = _address(context, builder, part, pointer, index)
    return address if isinstance(part[index], PartType) else builder.load(address)


@lower_getattr_generic(PartType)
def _by_name(context: Any, builder: Any, part: PartType, pointer: Any, name: str) -> Any:
    return _member(context, builder, part, pointer, part.fields.index(name))


@lower_builtin("static_getitem", PartType, types.IntegerLiteral)
def _by_index(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _member(context, builder, signature.args[0], *arguments)


@unbox(PartType)
def _from_python(part: PartType, python_tuple: Any, c: Any) -> Any:
    def fill(part: PartType, python_tuple: Any, pointer: Any) -> Any:
        failed = cgutils.false_bit
        for index, member in enumerate(part):
            item = c.pyapi.tuple_getitem(python_tuple, index)
            address = _address(c.context, c.builder, part, pointer, index)
            if isinstance(member, PartType):
                error = fill(member, item, address)
            elif isinstance(member, types.Array):
                code = c.pyapi.numba_array_adaptor(
                    item, c.builder.bitcast(address, cgutils.voidptr_t)
                )
                error = cgutils.is_not_null(c.builder, code)
            else:
                native = c.unbox(member, item)
                c.builder.store(native.value, address)
                error = native.is_error
            failed = c.builder.or_(failed, error)
        return failed

    memory = cgutils.alloca_once(c.builder, ir.ArrayType(cgutils.intp_t, _words(part)))
    pointer = c.builder.bitcast(memory, cgutils.voidptr_t)
    return NativeValue(pointer, is_error=fill(part, python_tuple, pointer))
