"""DRAT's two file forms, as a stream of steps.

A step is a header (ADD or DELETE), its literals, and a zero. Variable v is literal 2v, and its negation
2v + 1. A reader takes whole steps from `data` until it has passed `stop`, and returns where it is in `data`,
where it is in `stream`, and whether all was well.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from solvers.runtime.kernel import lean_kernel

Bytes = NDArray[np.uint8]
Words = NDArray[np.uint32]
# In a kernel `int` keeps a word unsigned, and arithmetic that mixes the two kinds goes wrong.
signed: Callable[[Any], int] = cast(Any, np.int64)

ADD, DELETE = 1, 2
MOST_VARIABLES = 2**31 - 1
_NEWLINE, _SPACE, _MINUS, _ZERO, _NINE, _A, _C, _D = b"\n -09acd"


@lean_kernel
def read_text(data: Bytes, at: int, stop: int, stream: Words) -> tuple[int, int, bool]:
    """`data` must end in a newline. A last step that lacks its zero is dropped."""
    whole = size = 0
    while at < len(data) and (at < stop or size > whole):
        if data[at] <= _SPACE:
            at += 1
        elif data[at] == _C:
            while data[at] != _NEWLINE:
                at += 1
        elif size == whole:
            deletes = data[at] == _D
            stream[size] = DELETE if deletes else ADD
            size += 1
            at += deletes
        else:
            negated = data[at] == _MINUS
            first = at = at + negated
            variable = 0
            while _ZERO <= data[at] <= _NINE and variable <= MOST_VARIABLES:
                variable = 10 * variable + data[at] - _ZERO
                at += 1
            if at == first or data[at] > _SPACE or not negated <= variable <= MOST_VARIABLES:
                return at, whole, False
            stream[size] = 2 * variable + negated
            size += 1
            if variable == 0:
                whole = size
    return at, whole, True


@lean_kernel
def read_binary(data: Bytes, at: int, stop: int, stream: Words) -> tuple[int, int, bool]:
    """A last step that lacks its zero is dropped."""
    whole = size = 0
    literal = shift = 0
    while at < len(data) and (at < stop or size > whole):
        byte = signed(data[at])
        if size == whole:
            if byte != _A and byte != _D:
                return at, whole, False
            stream[size] = DELETE if byte == _D else ADD
            size += 1
        else:
            literal |= (byte & 127) << shift
            shift += 7
            if shift > 35 or literal >> 1 > MOST_VARIABLES or (byte < 128 and literal == 1):
                return at, whole, False
            if byte < 128:
                stream[size] = literal
                size += 1
                if literal == 0:
                    whole = size
                literal = shift = 0
        at += 1
    return at, whole, True
