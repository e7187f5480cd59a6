"""A hint to the processor, which numba does not offer."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

_FOR_READING, _KEEP_CLOSE, _AS_DATA = 0, 3, 1


def _typed(_typing_context: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        settings = [ir.IntType(32)(setting) for setting in (_FOR_READING, _KEEP_CLOSE, _AS_DATA)]
        form = ir.FunctionType(ir.VoidType(), [each.type for each in (address, *settings)])
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch", [address.type], form), [address, *settings]
        )

    return types.void(array, index), generate


# In a kernel, `prefetch(array, index)` starts to bring that entry of a flat array into the cache.
prefetch = cast(Callable[[Any, Any], None], intrinsic(_typed))
