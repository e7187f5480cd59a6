"""Formulas and proofs as streams of steps."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from solvers.proofs.drat.reading_kernels import ADD, Words, read_binary, read_text
from solvers.proofs.rejection import Rejected
from solvers.runtime.budget import Budget

_SLICE_BYTES = 2**22


def formula_steps(clauses: Iterable[Sequence[int]]) -> Words:
    # With literal -1 in the header's place, the word there is never zero.
    numbers = np.fromiter(chain.from_iterable((-1, *clause, 0) for clause in clauses), np.int64)
    stream: Words = (2 * np.abs(numbers) + (numbers < 0)).astype(np.uint32)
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
