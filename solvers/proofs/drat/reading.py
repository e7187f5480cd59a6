"""Formulas, and proofs in DRAT's two file forms, as streams of steps.

A step is a header (ADD or DELETE), its literals, and a zero. Variable v is literal 2v, and its negation
2v + 1. A reading kernel takes whole steps from `data` until it has passed `stop`, and returns where it is in
`data`, where it is in `stream`, and whether all was well.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from solvers.proofs.claim import Rejected
from solvers.runtime.budget import Budget
from solvers.runtime.kernel import lean_kernel

_SLICE_BYTES = 2**22
Bytes = NDArray[np.uint8]
Words = NDArray[np.uint32]
# A cast for kernels. There `int()` leaves a word unsigned, and mixing signed with unsigned goes wrong.
signed: Callable[[Any], int] = cast(Any, np.int64)

ADD, DELETE = 1, 2
MOST_VARIABLES = 2**31 - 1
_NEWLINE, _SPACE, _MINUS, _ZERO, _NINE, _A, _C, _D = b"\n -09acd"


def formula_steps(clauses: Iterable[Sequence[int]]) -> Words:
    # With literal -1 in the header's place, the word there is never zero.
    numbers = np.fromiter(chain.from_iterable((-1, *clause, 0) for clause in clauses), np.int64)
    stream: Words = np.where(numbers < 0, 1 - 2 * numbers, 2 * numbers).astype(np.uint32)
    stream[headers(stream)] = ADD
    return stream


def headers(stream: Words) -> Words:
    """Where each step begins."""
    return np.append(0, np.flatnonzero(stream == 0) + 1)[:-1].astype(np.uint32)


def proof_steps(proof: bytes, budget: Budget) -> Iterator[Words]:
    """The steps of a proof in text or in binary, a few megabytes at a time."""
    binary = proof[:1] in b"ad" and b"\0" in proof[:_SLICE_BYTES]
    reader, data = (read_binary, proof) if binary else (read_text, proof + b"\n")
    codes = np.frombuffer(data, np.uint8)
    # One step may be as long as the file, but only the pages that are written take memory.
    stream = np.empty(len(data) + 1, np.uint32)
    at = 0
    while at < len(data):
        budget.check()
        at, size, well_formed = reader(codes, at, at + _SLICE_BYTES, stream)
        if not well_formed:
            place = f"byte {at}" if binary else "line " + str(data.count(b"\n", 0, at) + 1)
            raise Rejected(f"the proof is not in the DRAT format, at {place}")
        yield stream[:size].copy()


@lean_kernel
def read_text(data: Bytes, at: int, stop: int, stream: Words) -> tuple[int, int, bool]:
    """Read text steps. `data` must end in a newline. A last step that lacks its zero is dropped."""
    whole = size = 0
    while at < len(data) and (at < stop or size > whole):
        if data[at] <= _SPACE:
            at += 1
        elif data[at] == _C:
            while data[at] != _NEWLINE:
                at += 1
        elif size == whole:
            if data[at] == _D:
                stream[size] = DELETE
                at += 1
            else:
                stream[size] = ADD
            size += 1
        else:
            sign_bit = 0
            if data[at] == _MINUS:
                sign_bit = 1
                at += 1
            first = at
            variable = 0
            while _ZERO <= data[at] <= _NINE and variable <= MOST_VARIABLES:
                variable = 10 * variable + data[at] - _ZERO
                at += 1
            is_number = at > first and data[at] <= _SPACE
            is_minus_zero = sign_bit == 1 and variable == 0
            if not is_number or is_minus_zero or variable > MOST_VARIABLES:
                return at, whole, False
            stream[size] = 2 * variable + sign_bit
            size += 1
            if variable == 0:
                whole = size
    return at, whole, True


@lean_kernel
def read_binary(data: Bytes, at: int, stop: int, stream: Words) -> tuple[int, int, bool]:
    """Read binary steps, whose literals have seven bits to a byte.

    A last step that lacks its zero is dropped.
    """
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
