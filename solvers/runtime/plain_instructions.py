"""The machine instructions of `kernel` and `lanes` in Python, on the arrays that the interpreter passes."""

from collections.abc import Callable
from typing import Any

import numpy as np

from solvers.runtime import kernel, lanes

# A vector is one integer, with a byte for each lane.
_ONES = int.from_bytes(bytes([1] * lanes.LANES), "little")
_TOPS = _ONES << 7  # the top bit of each lane
_ALL = _ONES * lanes.FULL


def _load(array: Any, index: int) -> int:
    start = index * array.entry_size
    return int.from_bytes(array.memory[start : start + lanes.LANES], "little")


def _store(array: Any, index: int, vector: int) -> None:
    start = index * array.entry_size
    array.memory[start : start + lanes.LANES] = vector.to_bytes(lanes.LANES, "little")


def _plus(first: int, second: int) -> int:
    """Saturating sum. The low seven bits of each lane are added apart, so that no carry crosses lanes."""
    if not (first | second) & _TOPS:
        return first + second
    low = (first & ~_TOPS) + (second & ~_TOPS)
    overflows = (first & second | low & (first | second)) & _TOPS
    wrapped = low ^ ((first ^ second) & _TOPS)
    return wrapped | (overflows >> 7) * lanes.FULL


def _full_where_zero(vector: int, test: int) -> int:
    # Adding 127 sets the top bit of every lane that is not zero.
    zero_lanes = ~_plus(test, _ALL ^ _TOPS) & _TOPS
    return vector | (zero_lanes >> 7) * lanes.FULL


def _bytes(vector: int) -> Any:
    return np.frombuffer(vector.to_bytes(lanes.LANES, "little"), np.uint8)


def _signed(flags: Any) -> int:
    """Sixty-four flags as the bits of a signed word."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little", signed=True)


def _sparser(scores: int, vector: int, first: int) -> int:
    counts = (np.bitwise_count(_bytes(vector).view("<u4")) - np.uint8(1)).astype("<u4")
    own = counts << lanes.COUNT_SHIFT | np.arange(first, first + lanes.QUADS, dtype="<u4")
    return int.from_bytes(np.minimum(_bytes(scores).view("<u4"), own).astype("<u4").tobytes(), "little")


INSTRUCTIONS: dict[Any, Callable[..., Any]] = {
    kernel.popcount: lambda word: (word & 2**64 - 1).bit_count(),
    kernel.trailing_zeros: lambda word: (word & -word).bit_length() - 1 if word else 64,
    kernel.leading_zeros: lambda word: 64 - (word & 2**64 - 1).bit_length(),
    kernel.prefetch: lambda array, index: None,
    lanes.load: _load,
    lanes.store: _store,
    lanes.spread: lambda byte: _ONES * byte,
    lanes.plus: _plus,
    lanes.minus: lambda first, second: _ALL ^ _plus(_ALL ^ first, second),
    lanes.both: lambda first, second: first & second,
    lanes.full_where_zero: _full_where_zero,
    lanes.equal_bits: lambda vector, byte: _signed(_bytes(vector) == byte),
    lanes.least: lambda vector: min(vector.to_bytes(lanes.LANES, "little")),
    lanes.sparser: _sparser,
    lanes.least_quad: lambda scores: int(_bytes(scores).view("<u4").min()),
}
