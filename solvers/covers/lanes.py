"""Vectors of 32-bit integers for kernels. LLVM lowers them to whatever instructions the processor has."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, register_model

LANES = 32

_INTEGER = ir.IntType(32)
_VECTOR = ir.VectorType(_INTEGER, LANES)


class _LanesType(types.Type):  # type: ignore[misc]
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

        return result(types.StarArgTuple.from_types(arguments)), generate

    return intrinsic(typed)  # type: ignore[no-any-return]


def _address(builder: Any, data: Any, index: Any) -> Any:
    return builder.bitcast(builder.gep(data, [index]), _VECTOR.as_pointer())


def _llvm(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.v{LANES}i32")
    return builder.call(function, arguments)


def _spread(builder: Any, value: Any) -> Any:
    zeros = _VECTOR([0] * LANES)
    first = builder.insert_element(zeros, builder.trunc(value, _INTEGER), _INTEGER(0))
    return builder.shuffle_vector(first, zeros, zeros)


def _is_positive(builder: Any, vector: Any) -> Any:
    return builder.icmp_signed(">", vector, _VECTOR([0] * LANES))


def _positive_bits(builder: Any, vector: Any) -> Any:
    return builder.zext(builder.bitcast(_is_positive(builder, vector), ir.IntType(LANES)), ir.IntType(64))


def _least(builder: Any, vector: Any) -> Any:
    return builder.sext(_llvm(builder, "vector.reduce.smin", _INTEGER, vector), ir.IntType(64))


# Arrays are contiguous, and an index counts from the start whatever their shape.
load = _operation(_lanes, lambda builder, data, index: builder.load(_address(builder, data, index), align=4))
store = _operation(
    types.none, lambda builder, data, index, vector: builder.store(vector, _address(builder, data, index), 4)
)
spread = _operation(_lanes, _spread)
numbered = _operation(
    _lanes, lambda builder, first: builder.add(_spread(builder, first), _VECTOR(list(range(LANES))))
)
plus = _operation(_lanes, lambda builder, left, right: builder.add(left, right))
minus = _operation(_lanes, lambda builder, left, right: builder.sub(left, right))
lesser = _operation(_lanes, lambda builder, left, right: _llvm(builder, "smin", _VECTOR, left, right))
shifted = _operation(_lanes, lambda builder, vector, bits: builder.shl(vector, _spread(builder, bits)))
# How many bits each lane shares with one word.
shared_bits = _operation(
    _lanes,
    lambda builder, vector, word: _llvm(
        builder, "ctpop", _VECTOR, builder.and_(vector, _spread(builder, word))
    ),
)
where_positive = _operation(
    _lanes,
    lambda builder, test, then, otherwise: builder.select(_is_positive(builder, test), then, otherwise),
)
positive_bits = _operation(types.int64, _positive_bits)
least = _operation(types.int64, _least)
