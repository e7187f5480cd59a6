"""Whether a DRAT proof shows that a formula has no solution."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solvers.proofs.claim import Rejected
from solvers.proofs.drat.checking_kernels import NEEDED, State, backward, forward
from solvers.proofs.drat.reading import DELETE, Words, formula_steps, headers, proof_steps, signed
from solvers.runtime.budget import Budget, Stopped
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
    """For steps `first` to `last`, drop repeated literals, and find the clause that each deletion removes.

    A deletion's entry in `clauses` becomes the place of an equal clause not yet deleted, or 0 if there is
    none. `buckets` and `chained` are a hash table of steps, and `last_seen` is the last step to hold each
    literal. All three start as -1.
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
                # A sum of hashes does not depend on the order of the literals.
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


_SLICE_WORK = 5_000_000
_SLICE_STEPS = 100_000
_BYTES_PER_WORD = 24


def check_proof(clauses: Sequence[Sequence[int]], proof: bytes, budget: Budget) -> int:
    """Raise `Rejected` unless the proof refutes the clauses. Returns how many of its lemmas were needed."""
    state = _prepare(clauses, proof, budget)
    step, conflict = 0, False
    while not conflict:
        if step == len(state.clauses):
            raise Rejected("the proof ends before it reaches a contradiction")
        budget.check()
        step, conflict = forward(state, step, _SLICE_WORK)
    last = step
    first_lemma = len(clauses)
    while step > first_lemma:
        budget.check()
        budget.report("Checking the proof", last - step, last - first_lemma)
        step, failed = backward(state, step, first_lemma, _SLICE_WORK)
        if failed:
            raise Rejected(
                f"step {step - first_lemma + 1:,} of the proof does not follow from what comes before it"
            )
    lemmas = state.clauses[first_lemma:last][~state.deletes[first_lemma:last]]
    return int(np.count_nonzero(state.stream[lemmas] == NEEDED))


def _prepare(formula: Sequence[Sequence[int]], proof: bytes, budget: Budget) -> State:
    # The first word is spare, so that no clause is at place 0.
    parts = [np.zeros(1, np.uint32), formula_steps(formula), *proof_steps(proof, budget)]
    words = sum(map(len, parts))
    if words >= 2**31:
        raise Stopped("the proof is too long for this checker; give it to drat-trim")
    budget.reserve(_BYTES_PER_WORD * words, "checking the proof")
    stream = np.concatenate(parts)
    parts.clear()
    clauses = headers(stream)[1:]
    deletes = stream[clauses] == DELETE
    stream[clauses] = 0
    _close_gaps(stream)
    literals = (int(stream.max()) | 1) + 1
    occurrences = _occurrences(stream, literals)
    pivots = stream[clauses + 1]
    _match(stream, clauses, deletes, literals, budget)
    room = np.repeat(2 * occurrences, 2)
    starts = (np.cumsum(room) - room).astype(np.uint64)
    return State(
        stream=stream,
        clauses=clauses,
        deletes=deletes,
        pivots=pivots,
        heights=np.zeros(len(clauses), np.uint32),
        trail=np.zeros(literals, np.uint32),
        true=np.zeros(literals, np.bool_),
        reasons=np.zeros(literals, np.uint32),
        explained=np.zeros(literals, np.bool_),
        watches=np.empty(int(room.sum()), np.uint32),
        starts=starts,
        ends=starts.copy(),
        pending=np.zeros(literals, np.uint32),
        partners=np.empty(len(clauses), np.uint32),
        counters=np.zeros(2, np.int64),
    )


def _close_gaps(stream: Words) -> None:
    """Renumber the variables if a few huge ones would make the tables huge."""
    if stream.max() > max(len(stream), 2**16):
        _, variables = np.unique(stream >> 1, return_inverse=True)
        stream[:] = 2 * variables + (stream & 1)


def _occurrences(stream: Words, literals: int) -> NDArray[np.int64]:
    """How often each literal occurs, which bounds the length of its watch lists."""
    counts = np.zeros(literals, np.int64)
    np.add.at(counts, stream, 1)
    counts[0] = 0
    return counts


def _match(stream: Words, clauses: Words, deletes: NDArray[np.bool_], literals: int, budget: Budget) -> None:
    steps = len(clauses)
    tables = [np.full(size, -1, np.int32) for size in (1 << steps.bit_length(), steps, literals)]
    for first in range(0, steps, _SLICE_STEPS):
        budget.check()
        match_deletions(stream, clauses, deletes, first, min(first + _SLICE_STEPS, steps), *tables)
