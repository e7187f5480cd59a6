"""Kernels for a hash table of states, and for putting a state's interchangeable parts in order.

A slot holds the top half of a state's hash over its index plus one, or is 0. The hash's first bits give the
first slot to try, so the table can double without a look at the states.
"""

from typing import Any

import numpy as np

from solvers.runtime.kernel import inlined, lean_kernel, prefetch

INTERPRETABLE = True
_AHEAD = 16
_HALF = np.uint64(32)
_LOW_HALF = np.uint64(0xFFFFFFFF)
_ODD = np.uint64(0x9E3779B97F4A7C15)


@inlined
def _tag(states: Any, index: int) -> Any:
    mixed = np.uint64(0)
    for column in range(states.shape[1]):
        mixed = np.uint64((mixed ^ states[index, column]) * _ODD)
        mixed ^= mixed >> _HALF
    return np.uint64(mixed * _ODD) >> _HALF


@inlined
def _home(slots: Any, tag: Any) -> Any:
    return np.int64(tag * np.uint64(len(slots)) >> _HALF)


@inlined
def _slot(slots: Any, stored: Any, states: Any, index: int, tag: Any) -> Any:
    """The slot that holds a state, or the empty one where it belongs."""
    slot = _home(slots, tag)
    while slots[slot]:
        if slots[slot] >> _HALF == tag:
            other = np.int64(slots[slot] & _LOW_HALF) - 1
            difference = np.uint64(0)
            for column in range(states.shape[1]):
                difference |= stored[other, column] ^ states[index, column]
            if not difference:
                break
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@lean_kernel
def find(slots: Any, stored: Any, states: Any, indices: Any) -> None:
    """The index of each state, or -1."""
    for index in range(len(states)):
        if index + _AHEAD < len(states):
            prefetch(slots, _home(slots, _tag(states, index + _AHEAD)))
        slot = _slot(slots, stored, states, index, _tag(states, index))
        indices[index] = np.int64(slots[slot] & _LOW_HALF) - 1


@lean_kernel
def add(slots: Any, stored: Any, parents: Any, size: int, states: Any, origins: Any, offset: int) -> int:
    """Appends the states that are new, for which there must be room. Returns the new size."""
    for index in range(len(states)):
        if index + _AHEAD < len(states):
            prefetch(slots, _home(slots, _tag(states, index + _AHEAD)))
        tag = _tag(states, index)
        slot = _slot(slots, stored, states, index, tag)
        if not slots[slot]:
            for column in range(states.shape[1]):
                stored[size, column] = states[index, column]
            parents[size] = origins[index, 0] + offset
            size += 1
            slots[slot] = tag << _HALF | np.uint64(size)
    return size


@lean_kernel
def move_over(old: Any, slots: Any) -> None:
    for index in range(len(old)):
        if old[index]:
            slot = _home(slots, old[index] >> _HALF)
            while slots[slot]:
                slot = (slot + 1) & (len(slots) - 1)
            slots[slot] = old[index]


@lean_kernel
def sort_parts(firsts: Any, widths: Any, keys: Any, states: Any) -> None:
    """`firsts[part, field]` is where a field's bits begin. A part's fields together fit in one key."""
    for index in range(len(states)):
        for part in range(len(firsts)):
            key = np.uint64(0)
            for field in range(len(widths)):
                first = firsts[part, field]
                width = np.uint64(widths[field])
                mask = (np.uint64(1) << width) - np.uint64(1)
                key = key << width | states[index, first >> 6] >> np.uint64(first & 63) & mask
            rank = part
            while rank and keys[rank - 1] > key:
                keys[rank] = keys[rank - 1]
                rank -= 1
            keys[rank] = key
        for part in range(len(firsts)):
            key = keys[part]
            for field in range(len(widths) - 1, -1, -1):
                first = firsts[part, field]
                width = np.uint64(widths[field])
                mask = (np.uint64(1) << width) - np.uint64(1)
                shift = np.uint64(first & 63)
                states[index, first >> 6] = (
                    states[index, first >> 6] & ~(mask << shift) | (key & mask) << shift
                )
                key >>= width
