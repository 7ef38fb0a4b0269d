"""Reads and writes one item of an array in fewer instructions than numba does.

It also tells LLVM that arrays of different types never overlap, so that a write to one does not
make it read the others again.
"""

import operator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, lower_cast, models, register_model

DATA, SHAPE = 4, 5
"""Fields of numba's record of an array."""


class DenseArray(types.Array):
    """A C-contiguous array of numbers that was handed to a kernel."""

    def __init__(self, array: Any) -> None:
        super().__init__(array.dtype, array.ndim, "C", not array.mutable, f"dense {array}")


register_model(DenseArray)(models.ArrayModel)
lower_cast(DenseArray, types.Array)(lambda context, builder, given, wanted, array: array)


@lower_builtin(operator.getitem, DenseArray, types.Integer)
@lower_builtin(operator.getitem, DenseArray, types.BaseTuple)
def _get(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    if (address := _address(context, builder, signature, arguments)) is None:
        return context.get_function(operator.getitem, _plain(signature))(builder, arguments)
    dtype, item = signature.args[0].dtype, builder.load(address)
    _mark_type(builder, item, dtype)
    return context.data_model_manager[dtype].from_data(builder, item)


@lower_builtin(operator.setitem, DenseArray, types.Integer, types.Any)
@lower_builtin(operator.setitem, DenseArray, types.BaseTuple, types.Any)
def _set(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    if (address := _address(context, builder, signature, arguments)) is None:
        return context.get_function(operator.setitem, _plain(signature))(builder, arguments)
    dtype = signature.args[0].dtype
    value = context.cast(builder, arguments[2], signature.args[2], dtype)
    item = context.data_model_manager[dtype].as_data(builder, value)
    _mark_type(builder, builder.store(item, address), dtype)
    return None


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Of one item. Rows and slices have None, and are left to numba."""
    array, kinds, indices = arguments[0], [signature.args[1]], [arguments[1]]
    if isinstance(kinds[0], types.BaseTuple):
        kinds, indices = kinds[0], cgutils.unpack_tuple(builder, indices[0])
    if len(kinds) < signature.args[0].ndim or not all(isinstance(k, types.Integer) for k in kinds):
        return None
    offset = cgutils.intp_t(0)
    for axis, (index, kind) in enumerate(zip(indices, kinds, strict=True)):
        length = builder.extract_value(array, [SHAPE, axis])
        index = context.cast(builder, index, kind, types.intp)
        if kind.signed and getattr(context, "counts_from_end", True):
            is_negative = cgutils.is_neg_int(builder, index)
            index = builder.select(is_negative, builder.add(index, length), index)
        if context.enable_boundscheck:
            cgutils.do_boundscheck(context, builder, index, length, axis)
        offset = builder.add(builder.mul(offset, length), index) if axis else index
    return builder.gep(builder.extract_value(array, DATA), [offset], inbounds=True)


def _plain(signature: Any) -> Any:
    return signature.replace(args=(signature.args[0].copy(), *signature.args[1:]))


def _mark_type(builder: Any, access: Any, dtype: Any) -> None:
    node = builder.module.add_metadata
    kind = node([str(dtype), node(["items"]), cgutils.intp_t(0)])
    access.set_metadata("tbaa", node([kind, kind, cgutils.intp_t(0)]))
