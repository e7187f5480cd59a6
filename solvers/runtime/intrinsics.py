"""The LLVM code of the machine instructions in `kernel` and `lanes`."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import AbstractTemplate
from numba.extending import lower_builtin, models, register_model

from solvers.runtime import kernel, lanes
from solvers.runtime.lanes import COUNT_SHIFT, LANES, QUADS

_BYTE, _WORD = ir.IntType(8), ir.IntType(64)
_VECTOR = ir.VectorType(_BYTE, LANES)
_ZERO_IS_DEFINED = ir.IntType(1)(0)
_FOR_READING = 0
_KEEP_CLOSE = 3
_AS_DATA = 1
_QUADS = ir.VectorType(ir.IntType(32), QUADS)


class _LanesType(types.Type):
    pass


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes_type: Any) -> None:
        super().__init__(manager, lanes_type, _VECTOR)


_lanes = _LanesType("lanes")


def define_instructions() -> None:
    _define(kernel.popcount, types.int64, lambda builder, word: builder.ctpop(word))
    _define(kernel.trailing_zeros, types.int64, lambda builder, word: builder.cttz(word, _ZERO_IS_DEFINED))
    _define(kernel.leading_zeros, types.int64, lambda builder, word: builder.ctlz(word, _ZERO_IS_DEFINED))
    _define(kernel.prefetch, types.none, _prefetch)
    _define(lanes.load, _lanes, lambda builder, *place: builder.load(_address(builder, *place), align=1))
    _define(lanes.store, types.none, _store)
    _define(lanes.spread, _lanes, _spread)
    _define(lanes.plus, _lanes, lambda builder, *pair: _llvm(builder, "uadd.sat", _VECTOR, *pair))
    _define(lanes.minus, _lanes, lambda builder, *pair: _llvm(builder, "usub.sat", _VECTOR, *pair))
    _define(lanes.both, _lanes, lambda builder, *pair: builder.and_(*pair))
    _define(lanes.full_where_zero, _lanes, _full_where_zero)
    _define(lanes.equal_bits, types.int64, _equal_bits)
    _define(lanes.least, types.int64, _least)
    _define(lanes.sparser, _lanes, _sparser)
    _define(lanes.least_quad, types.int64, _least_quad)


def _define(instruction: Callable[..., Any], result: Any, emit: Callable[..., Any]) -> None:
    """Teach numba an instruction's result type and its code.

    `emit(builder, *arguments)` gets each array as a pointer to its data, and each integer in 64 bits.
    """

    class Typing(AbstractTemplate):  # type: ignore[misc]
        key = instruction

        def generic(self, arguments: Any, _keywords: Any) -> Any:
            return result(*map(types.unliteral, arguments))  # type: ignore[attr-defined]

    def lowered(context: Any, builder: Any, kind: Any, value: Any) -> Any:
        if isinstance(kind, types.Array):
            return context.make_array(kind)(context, builder, value).data
        return value if kind == _lanes else context.cast(builder, value, kind, types.int64)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(signature.args, values, strict=True)
        value = emit(builder, *(lowered(context, builder, kind, value) for kind, value in pairs))
        return context.get_dummy_value() if result == types.none else value

    vars(instruction)["_numba_type_"] = types.Function(Typing)
    lower_builtin(instruction, types.VarArg(types.Any))(generate)  # type: ignore[attr-defined]


def _prefetch(builder: Any, data: Any, index: Any) -> None:
    address = builder.bitcast(builder.gep(data, [index]), cgutils.voidptr_t)
    settings = [ir.IntType(32)(setting) for setting in (_FOR_READING, _KEEP_CLOSE, _AS_DATA)]
    form = ir.FunctionType(ir.VoidType(), [each.type for each in (address, *settings)])
    builder.call(
        builder.module.declare_intrinsic("llvm.prefetch", [address.type], form), [address, *settings]
    )


def _address(builder: Any, data: Any, index: Any) -> Any:
    return builder.bitcast(builder.gep(data, [index]), _VECTOR.as_pointer())


def _store(builder: Any, data: Any, index: Any, vector: Any) -> Any:
    return builder.store(vector, _address(builder, data, index), align=1)


def _llvm(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """Call the LLVM vector intrinsic of this name."""
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    shape = arguments[0].type
    function = cgutils.get_or_insert_function(
        builder.module, signature, f"llvm.{name}.v{shape.count}{shape.element}"
    )
    return builder.call(function, arguments)


def _repeated(builder: Any, shape: Any, value: Any) -> Any:
    first = builder.insert_element(shape(None), builder.trunc(value, shape.element), _WORD(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), shape.count)(None))


def _spread(builder: Any, value: Any) -> Any:
    return _repeated(builder, _VECTOR, value)


def _equal_bits(builder: Any, vector: Any, value: Any) -> Any:
    return builder.bitcast(builder.icmp_unsigned("==", vector, _spread(builder, value)), _WORD)


def _full_where_zero(builder: Any, vector: Any, test: Any) -> Any:
    return builder.or_(vector, builder.sext(builder.icmp_unsigned("==", test, _VECTOR(None)), _VECTOR))


def _least(builder: Any, vector: Any) -> Any:
    return builder.zext(_llvm(builder, "vector.reduce.umin", _BYTE, vector), _WORD)


def _sparser(builder: Any, scores: Any, vector: Any, first: Any) -> Any:
    # Count the bits of each byte. Multiplying by 0x01010101 then sums a lane's four counts into its top byte,
    # which takes fewer steps than counting 32 bits directly.
    counts = builder.bitcast(_llvm(builder, "ctpop", _VECTOR, vector), _QUADS)
    tops = builder.and_(
        builder.mul(counts, _QUADS([0x01010101] * QUADS)), _QUADS([-1 << COUNT_SHIFT] * QUADS)
    )
    # Each lane's number, less one in the top byte, so that a count of zero wraps round to FULL.
    numbers = builder.add(
        _repeated(builder, _QUADS, first), _QUADS([lane - (1 << COUNT_SHIFT) for lane in range(QUADS)])
    )
    lower = _llvm(builder, "umin", _QUADS, builder.bitcast(scores, _QUADS), builder.add(tops, numbers))
    return builder.bitcast(lower, _VECTOR)


def _least_quad(builder: Any, scores: Any) -> Any:
    least = _llvm(builder, "vector.reduce.umin", _QUADS.element, builder.bitcast(scores, _QUADS))
    return builder.zext(least, _WORD)
