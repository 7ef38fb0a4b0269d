"""Teaches numba to loop over a `LinkedList`, with the cursor in a register."""

from typing import Any

from numba import types
from numba.core import cgutils, imputils
from numba.core.typing.templates import AbstractTemplate, infer
from numba.extending import lower_builtin, models, register_model

from mbrl_core.arrays import LinkedList


class Walk(types.SimpleIteratorType):
    def __init__(self, following: Any) -> None:
        self.following = following
        super().__init__(f"walk({following})", following.dtype)


@register_model(Walk)
class WalkModel(models.StructModel):
    def __init__(self, manager: Any, walk: Walk) -> None:
        cursor = types.EphemeralPointer(walk.yield_type)
        super().__init__(manager, walk, [("cursor", cursor), ("following", walk.following)])


@infer
class Begin(AbstractTemplate):
    key = "getiter"

    def generic(self, arguments: Any, keywords: Any) -> Any:
        if getattr(arguments[0], "instance_class", None) is LinkedList:
            return Walk(arguments[0][1])(*arguments)
        return None


@lower_builtin("getiter", types.NamedTuple)
def begin(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    walk = context.make_helper(builder, signature.return_type)
    first, walk.following = cgutils.unpack_tuple(builder, arguments[0])
    walk.cursor = cgutils.alloca_once_value(builder, first)
    return walk._getvalue()


@lower_builtin("iternext", Walk)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def advance(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    walk = context.make_helper(builder, signature.args[0], arguments[0])
    following = context.make_array(signature.args[0].following)(context, builder, walk.following)
    index = builder.load(walk.cursor)
    result.set_valid(cgutils.is_not_null(builder, index))
    result.yield_(index)
    place = builder.gep(following.data, [builder.zext(index, cgutils.intp_t)])
    builder.store(builder.load(place), walk.cursor)
