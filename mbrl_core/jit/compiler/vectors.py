"""Compiles the functions of `jit/lanes.py` to vector instructions."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from mbrl_core.jit import lanes
from mbrl_core.jit.compiler.indexing import DATA

_VECTOR = ir.VectorType(ir.DoubleType(), lanes.LANES)
_INDICES = [cgutils.int32_t(lane) for lane in range(lanes.LANES)]


class _LanesType(types.Type):
    pass


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _LanesType) -> None:
        super().__init__(manager, kind, _VECTOR)


_LANES, _FLOATS = _LanesType("lanes"), types.float64[::1]


def _compiles(function: object, signature: Any) -> Callable[[Callable[..., Any]], None]:
    """The decorated function takes an LLVM builder and the arguments."""

    @infer_global(function)
    class Call(ConcreteTemplate):
        cases = (signature,)

    def register(emit: Callable[..., Any]) -> None:
        lower_builtin(function, *signature.args)(
            lambda context, builder, signature, arguments: emit(builder, *arguments)
        )

    return register


def _address(builder: Any, array: Any, start: Any) -> Any:
    data = builder.extract_value(array, DATA)
    return builder.bitcast(builder.gep(data, [start]), _VECTOR.as_pointer())


_compiles(operator.add, _LANES(_LANES, _LANES))(ir.IRBuilder.fadd)
_compiles(operator.mul, _LANES(_LANES, _LANES))(ir.IRBuilder.fmul)
_compiles(lanes.zero_lanes, _LANES())(lambda builder: _VECTOR(None))


@_compiles(lanes.read_lanes, _LANES(_FLOATS, types.intp))
def _read(builder: Any, array: Any, start: Any) -> Any:
    return builder.load(_address(builder, array, start), align=8)


@_compiles(lanes.write_lanes, types.none(_FLOATS, types.intp, _LANES))
def _write(builder: Any, array: Any, start: Any, vector: Any) -> None:
    builder.store(vector, _address(builder, array, start), align=8)


@_compiles(lanes.any_above, types.boolean(_LANES, types.float64))
def _any_above(builder: Any, vector: Any, limit: Any) -> Any:
    limits = _VECTOR(None)
    for index in _INDICES:
        limits = builder.insert_element(limits, limit, index)
    above = builder.bitcast(builder.fcmp_ordered(">", vector, limits), ir.IntType(lanes.LANES))
    return cgutils.is_not_null(builder, above)


@_compiles(lanes.sum_of, types.float64(_LANES))
def _sum(builder: Any, vector: Any) -> Any:
    return reduce(builder.fadd, [builder.extract_element(vector, index) for index in _INDICES])
