"""Backward DRAT checking, with two watched literals and needed clauses first.

A forward pass adds and deletes clauses unchecked until unit propagation finds a conflict. A backward pass
then undoes each step, and checks just the lemmas on which that conflict rests.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.proofs.drat.reading import Words, signed
from solvers.runtime.kernel import inlined, lean_kernel

# A clause's header is 0 until the contradiction is found to rest on it.
NEEDED = 1
# The entries of `State.counters`.
TRAIL, WORK = 0, 1
# An unsigned index spares numba's test for a negative one.
_ONE, _TWO = np.uint64(1), np.uint64(2)


class State(NamedTuple):
    """The checker's arrays. A clause is identified by the index of its header in `stream`, and 0 is none."""

    stream: Words
    # For each step: its clause, whether it deletes it, its first literal, and the trail's length before it.
    clauses: Words
    deletes: NDArray[np.bool_]
    pivots: Words
    heights: Words
    # The true literals in order. Then for each literal: whether it is true, the clause that forced it, and
    # whether `_mark` has followed that clause.
    trail: Words
    true: NDArray[np.bool_]
    reasons: Words
    explained: NDArray[np.bool_]
    # Each literal has two watch lists, number `2 * literal + header`, so that needed clauses are kept apart.
    # A list runs from `starts` to `ends` in `watches`. It holds pairs: a clause, and a blocking literal
    # which, if true, saves looking at the clause.
    watches: Words
    starts: NDArray[np.uint64]
    ends: NDArray[np.uint64]
    # Scratch space for lists of clauses.
    pending: Words
    partners: Words
    counters: NDArray[np.int64]


@lean_kernel
def forward(state: State, step: int, work: int) -> tuple[int, bool]:
    """Apply steps from `step` until about `work` is done.

    Returns the next step, and whether there is a conflict.
    """
    stream = state.stream
    state.counters[WORK] = 0
    while step < len(state.clauses) and state.counters[WORK] < work:
        clause = signed(state.clauses[step])
        state.heights[step] = state.counters[TRAIL]
        if not state.deletes[step]:
            conflict = _add(state, clause)
            if conflict:
                _mark(state, conflict)
                return step + 1, True
        elif clause and state.true[stream[clause + 1]] and state.reasons[stream[clause + 1]] == clause:
            state.clauses[step] = 0  # As is usual, ignore the deletion of a clause that is a reason.
        elif clause:
            _detach(state, clause)
        step += 1
    return step, False


@lean_kernel
def backward(state: State, step: int, first_lemma: int, work: int) -> tuple[int, bool]:
    """Undo and check steps before `step` until about `work` is done.

    Returns the last step undone, and whether its check failed.
    """
    state.counters[WORK] = 0
    while step > first_lemma and state.counters[WORK] < work:
        step -= 1
        clause = signed(state.clauses[step])
        if not state.deletes[step]:
            _detach(state, clause)
            _retract(state, signed(state.heights[step]))
            if state.stream[clause] == NEEDED and not _is_redundant(state, step):
                return step, True
        elif clause:
            _attach(state, clause)
    return step, False


@inlined
def _add(state: State, clause: int) -> int:
    """Watch a new clause and propagate. Returns a clause that has become false, or 0."""
    stream, true = state.stream, state.true
    open_literals = 0
    at = clause + 1
    while stream[at] and open_literals < 2:
        if not true[stream[at] ^ 1]:
            open_literals += 1
            stream[at], stream[clause + open_literals] = stream[clause + open_literals], stream[at]
        at += 1
    _attach(state, clause)
    if open_literals == 0:
        return clause
    if open_literals == 2 or true[stream[clause + 1]]:
        return 0
    _assign(state, signed(stream[clause + 1]), clause)
    return _propagate(state, state.counters[TRAIL] - 1)


@inlined
def _is_redundant(state: State, step: int) -> bool:
    """Whether a lemma is RUP (it follows by unit propagation), or RAT on its first literal."""
    pivot = signed(state.pivots[step])
    height = state.counters[TRAIL]
    may_resolve = pivot != 0 and not state.true[pivot ^ 1]
    redundant = _refutes(state, signed(state.clauses[step]), signed(0))
    if not redundant and may_resolve:
        redundant = True
        assumed = state.counters[TRAIL]
        for index in range(_find_partners(state, pivot ^ 1)):
            redundant = redundant and _refutes(state, signed(state.partners[index]), pivot ^ 1)
            _retract(state, assumed)
    _retract(state, height)
    return redundant


@inlined
def _find_partners(state: State, literal: int) -> int:
    """List the needed clauses that hold a literal, and count them. Other clauses can be taken as deleted."""
    stream = state.stream
    found = 0
    for watched in range(NEEDED, len(state.starts), 2):
        state.counters[WORK] += 1 + signed(state.ends[watched] - state.starts[watched])
        for entry in range(signed(state.starts[watched]), signed(state.ends[watched]), 2):
            at = state.watches[entry] + 1
            if stream[at] == watched >> 1:
                while stream[at] and stream[at] != literal:
                    at += 1
                if stream[at]:
                    state.partners[found] = state.watches[entry]
                    found += 1
    return found


@lean_kernel
def _refutes(state: State, clause: int, spared: int) -> bool:
    """Assume a clause's literals false, except `spared`.

    If that gives a conflict, mark the clauses it used.
    """
    height = state.counters[TRAIL]
    at = clause + 1
    while state.stream[at]:
        literal = signed(state.stream[at])
        if literal != spared:
            if state.true[literal]:
                _mark(state, signed(state.reasons[literal]))
                return True
            if not state.true[literal ^ 1]:
                _assign(state, literal ^ 1, signed(0))
        at += 1
    conflict = _propagate(state, height)
    _mark(state, conflict)
    return conflict != 0


@lean_kernel
def _propagate(state: State, height: int) -> int:
    """Follow the trail from `height`. Returns a false clause, or 0.

    A clause that is not yet needed is tried only when the needed ones give nothing, so fewer become needed.
    """
    stream, trail, true = state.stream, state.trail, state.true
    watches, ends = state.watches, state.ends
    top = state.counters[TRAIL]
    next_needed = next_other = height
    conflict = work = 0
    while next_other < top and not conflict:
        if next_needed < top:
            tier = NEEDED
            false = np.uint32(trail[next_needed] ^ 1)
            next_needed += 1
        else:
            tier = 0
            false = np.uint32(trail[next_other] ^ 1)
            next_other += 1
        watched = np.uint32(2 * false + tier)
        at, end = state.starts[watched], ends[watched]
        work += signed(end - at) + 1
        while at < end:
            if true[watches[at + _ONE]]:
                at += _TWO
                continue
            clause = watches[at]
            # One of the two watched literals is `false`, so XOR gives the other.
            other = np.uint32(stream[clause + _ONE] ^ stream[clause + _TWO] ^ false)
            watches[at + _ONE] = other
            if true[other]:
                at += _TWO
                continue
            stream[clause + _ONE] = other
            place = clause + _ONE + _TWO
            while true[np.uint32(stream[place] ^ 1)]:  # Literal 1 is never true, so the zero ends this.
                place += _ONE
            literal = stream[place]
            if literal:  # Watch this one instead.
                stream[clause + _TWO], stream[place] = literal, false
                moved = np.uint32(2 * literal + tier)
                watches[ends[moved]], watches[ends[moved] + _ONE] = clause, other
                ends[moved] += _TWO
                end -= _TWO
                watches[at], watches[at + _ONE] = watches[end], watches[end + _ONE]
                continue
            stream[clause + _TWO] = false
            if true[np.uint32(other ^ 1)]:
                conflict = signed(clause)
                break
            trail[top] = other
            true[other] = True
            state.reasons[other] = clause
            top += 1
            at += _TWO
        ends[watched] = end
    state.counters[TRAIL] = top
    state.counters[WORK] += work
    return int(conflict)


@lean_kernel
def _mark(state: State, clause: int) -> None:
    """Mark a clause as needed, and every clause that helped to make its literals false."""
    stream, pending, explained = state.stream, state.pending, state.explained
    pending[0] = clause
    waiting = 1 if clause else 0
    while waiting:
        waiting -= 1
        clause = signed(pending[waiting])
        if stream[clause] != NEEDED:
            _detach(state, clause)
            stream[clause] = NEEDED
            _attach(state, clause)
        at = clause + 1
        while stream[at]:
            cause = np.uint32(stream[at] ^ 1)
            if state.true[cause] and state.reasons[cause] and not explained[cause]:
                explained[cause] = True
                pending[waiting] = state.reasons[cause]
                waiting += 1
            at += 1


@inlined
def _assign(state: State, literal: int, reason: int) -> None:
    state.trail[state.counters[TRAIL]] = literal
    state.counters[TRAIL] += 1
    state.true[literal] = True
    state.reasons[literal] = reason


@inlined
def _retract(state: State, height: int) -> None:
    for position in range(height, state.counters[TRAIL]):
        state.true[state.trail[position]] = state.explained[state.trail[position]] = False
    state.counters[TRAIL] = height


@inlined
def _attach(state: State, clause: int) -> None:
    stream = state.stream
    state.counters[WORK] += 16
    if stream[clause + 1] and stream[clause + 2]:
        for side in range(2):
            watched = 2 * stream[clause + 1 + side] + stream[clause]
            end = state.ends[watched]
            state.watches[end] = clause
            state.watches[end + _ONE] = stream[clause + 2 - side]
            state.ends[watched] = end + _TWO


@inlined
def _detach(state: State, clause: int) -> None:
    stream, watches = state.stream, state.watches
    if stream[clause + 1] and stream[clause + 2]:
        for side in range(2):
            watched = 2 * stream[clause + 1 + side] + stream[clause]
            at = last = state.ends[watched] = state.ends[watched] - _TWO
            while watches[at] != clause:
                at -= _TWO
            watches[at], watches[at + _ONE] = watches[last], watches[last + _ONE]
            state.counters[WORK] += 16 + signed(last - at)
