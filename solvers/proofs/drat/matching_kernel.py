"""Finds the clause that each deletion means."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from solvers.proofs.drat.reading_kernels import Words, signed
from solvers.runtime.kernel import lean_kernel


@lean_kernel
def match_deletions(
    stream: Words,
    clauses: Words,
    deletes: NDArray[np.bool_],
    first: int,
    last: int,
    buckets: NDArray[np.int32],
    chained: NDArray[np.int32],
    last_seen: NDArray[np.int32],
) -> None:
    """For steps `first` to `last`, drop repeated literals, and turn each deletion's entry in `clauses` from
    its own place in the stream to that of an equal clause not yet deleted, or to 0 if there is none.

    `buckets` and `chained` are a hash table of steps, and `last_seen` is the last step to hold each literal.
    All three start as -1.
    """
    for step in range(first, last):
        start = signed(clauses[step])
        size = digest = 0
        at = start + 1
        while stream[at]:
            literal = stream[at]
            if last_seen[literal] != step:
                last_seen[literal] = step
                size += 1
                stream[start + size] = literal
                mixed = signed(literal) * 0x2545F4914F6CDD1D
                digest += (mixed ^ (mixed >> 29)) * 0x2545F4914F6CDD1D >> 24
            at += 1
        stream[start + size + 1] = 0
        bucket = digest & (len(buckets) - 1)
        if not deletes[step]:
            chained[step], buckets[bucket] = buckets[bucket], step
            continue
        clauses[step] = 0
        before, other = -1, buckets[bucket]
        while other >= 0:
            at = clauses[other] + 1
            while stream[at] and last_seen[stream[at]] == step:
                at += 1
            if stream[at] == 0 and at - clauses[other] - 1 == size:
                clauses[step] = clauses[other]
                if before < 0:
                    buckets[bucket] = chained[other]
                else:
                    chained[before] = chained[other]
                break
            before, other = other, chained[other]
