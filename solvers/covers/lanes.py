"""Vectors of bytes for kernels. LLVM lowers them to whatever instructions the processor has."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.types import containers
from numba.extending import intrinsic, models, register_model

LANES = 64
WORDS = LANES // 8
FULL = 255

_BYTE, _WORD = ir.IntType(8), ir.IntType(64)
_VECTOR = ir.VectorType(_BYTE, LANES)


class _LanesType(types.Type):
    pass


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes_type: Any) -> None:
        super().__init__(manager, lanes_type, _VECTOR)


_lanes = _LanesType("lanes")


def _operation(result: Any, emit: Callable[..., Any]) -> Callable[..., Any]:
    """`emit(builder, *arguments)` gets each array as a pointer to its data, and each integer in 64 bits."""

    def lowered(context: Any, builder: Any, kind: Any, value: Any) -> Any:
        if isinstance(kind, types.Array):
            return context.make_array(kind)(context, builder, value).data
        return value if kind == _lanes else context.cast(builder, value, kind, types.int64)

    def typed(_typing_context: Any, *arguments: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, packed: Any) -> Any:
            values = zip(arguments, cgutils.unpack_tuple(builder, packed[0]), strict=True)
            value = emit(builder, *(lowered(context, builder, kind, value) for kind, value in values))
            return context.get_dummy_value() if result == types.none else value

        return result(containers.StarArgTuple.from_types(arguments)), generate

    return intrinsic(typed)  # type: ignore[no-any-return]


def _address(builder: Any, data: Any, index: Any) -> Any:
    return builder.bitcast(builder.gep(data, [index]), _VECTOR.as_pointer())


def _load(builder: Any, data: Any, index: Any) -> Any:
    return builder.load(_address(builder, data, index), align=1)


def _store(builder: Any, data: Any, index: Any, vector: Any) -> Any:
    return builder.store(vector, _address(builder, data, index), align=1)


def _llvm(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.v{LANES}i8")
    return builder.call(function, arguments)


def _lane_by_lane(name: str) -> Callable[..., Any]:
    return _operation(_lanes, lambda builder, left, right: _llvm(builder, name, _VECTOR, left, right))


def _spread(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_VECTOR(None), builder.trunc(value, _BYTE), _WORD(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _equal_bits(builder: Any, vector: Any, value: Any) -> Any:
    return builder.bitcast(builder.icmp_unsigned("==", vector, _spread(builder, value)), _WORD)


def _full_where_zero(builder: Any, vector: Any, test: Any) -> Any:
    return builder.or_(vector, builder.sext(builder.icmp_unsigned("==", test, _VECTOR(None)), _VECTOR))


def _least(builder: Any, vector: Any) -> Any:
    return builder.zext(_llvm(builder, "vector.reduce.umin", _BYTE, vector), _WORD)


# Arrays are contiguous, and an index counts from the start whatever their shape.
load = _operation(_lanes, _load)
store = _operation(types.none, _store)
spread = _operation(_lanes, _spread)
# Sums and differences stop at FULL and at zero.
plus = _lane_by_lane("uadd.sat")
minus = _lane_by_lane("usub.sat")
both = _operation(_lanes, lambda builder, left, right: builder.and_(left, right))
full_where_zero = _operation(_lanes, _full_where_zero)
equal_bits = _operation(types.int64, _equal_bits)
least = _operation(types.int64, _least)
