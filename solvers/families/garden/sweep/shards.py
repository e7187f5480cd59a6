"""Split a wide sweep into shards, which fit a core's cache and can be shared among workers.

A step may change which way a distant plug points, but never whether its edge is used. So while a stretch of
one line is swept, states that differ in the edges used outside it never merge. We hash those edges to a key,
sweep the states of different keys separately, and regroup them by the next stretch's keys.
"""

import math
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from solvers.families.garden.sweep.counting import tally
from solvers.families.garden.sweep.layers import Frontier, layers, reserve, with_turns
from solvers.families.garden.sweep.layout import SweepLayout
from solvers.families.garden.sweep.steps import Array
from solvers.runtime import threads
from solvers.runtime.budget import Budget
from solvers.runtime.kernel import lean_kernel
from solvers.runtime.run import Run

INTERPRETABLE = True

_SHARD_STATES = 2**15
_WORTH_SHARDING = 2**17
# A stretch leaves at least this many edges outside it, to make keys from.
_KEY_EDGES = 8
_KEYS = 2**12
_LOW_BITS = 0x5555555555555555


class Stretch(NamedTuple):
    """The steps up to `end`. `outside` has the low bit of each plug whose use those steps cannot change."""

    end: int
    outside: int


class Swept(NamedTuple):
    """A shard at the end of a stretch, with each state's key for the next."""

    frontier: Frontier
    keys: Array
    sizes: Array
    visited: int


def frontiers(layout: SweepLayout, by_turns: bool, start: Frontier, run: Run) -> Iterator[Frontier]:
    """A count's frontier after each stretch."""
    frontier = start
    sizes = np.array([len(start.states)])
    while frontier.swept < len(layout.steps) and len(frontier.states):
        stretch = _stretch(layout, frontier.swept)
        work = partial(_sweep, layout, by_turns, stretch.end, _stretch(layout, stretch.end).outside)
        if len(frontier.states) < _WORTH_SHARDING or not stretch.outside:
            shards = [work(frontier, run.budget)]
        else:
            with closing(run.map(work, _shards(frontier, sizes))) as outcomes:
                shards = list(outcomes)
        run.add("nodes", sum(shard.visited for shard in shards))
        run.budget.report("sweeping the garden", stretch.end, len(layout.steps))
        frontier, sizes = _regrouped(shards, stretch.end, run)
        del shards
        yield frontier


def _stretch(layout: SweepLayout, first: int) -> Stretch:
    """The stretch that starts at step `first`.

    The last step merges all states, so its stretch has no keys.
    """
    steps = layout.steps[first : first + layout.width]
    parts = math.ceil(layout.width / max(1, layout.width - _KEY_EDGES))
    if len(steps):
        part = steps["column"] * parts // layout.width
        steps = steps[(steps["line"] == steps["line"][0]) & (part == part[0])]
    if not len(steps) or steps["is_last"][-1]:
        return Stretch(first + len(steps), 0)
    low, high = steps["column"][[0, -1]].tolist()
    inside = (1 << (2 * high + 4)) - (1 << (2 * low))
    all_plugs = layout.end_flag - 1
    return Stretch(first + len(steps), _LOW_BITS & all_plugs & ~inside)


def _shards(frontier: Frontier, sizes: Array) -> Iterator[Frontier]:
    """Cut a frontier into shards, between keys.

    Its states are sorted by key, and `sizes` counts each key's.
    """
    ends = np.cumsum(sizes)
    even_cuts = np.arange(0, ends[-1], _SHARD_STATES)
    cuts = np.unique([0, *ends[ends.searchsorted(even_cuts)], ends[-1]])
    for start, end in pairwise(cuts.tolist()):
        yield Frontier(frontier.swept, *(array[start:end] for array in frontier[1:]))


def _sweep(
    layout: SweepLayout, by_turns: bool, end: int, outside: int, start: Frontier, budget: Budget
) -> Swept:
    plain = layers(replace(layout, steps=layout.steps[:end]), budget, start)
    counted = with_turns(plain, budget, start) if by_turns else plain
    window = len(layout.steps) + 1 if by_turns else 1
    visited = 0
    for last in tally(counted, window, budget, start):
        visited += len(last.states)
    keys = np.empty(len(last.states), np.uint16)
    sizes = np.zeros(_KEYS, np.int64)
    find_keys(last.states, outside, keys, sizes)
    return Swept(Frontier(end, *(array.copy() for array in last[1:])), keys, sizes, visited)


def _regrouped(shards: list[Swept], swept: int, run: Run) -> tuple[Frontier, Array]:
    """All the states in order of their keys, and how many each key has."""
    sizes = np.array([shard.sizes for shard in shards])
    # A counting sort: `places[shard, key]` is where that shard's states with that key go.
    places = (np.cumsum(sizes.T) - sizes.T.ravel()).reshape(_KEYS, -1).T.copy()
    shape = np.max([shard.frontier.counts.shape[1:] for shard in shards], axis=0)
    total = int(sizes.sum())
    has_turns = any(len(shard.frontier.turns) for shard in shards)
    reserve(run.budget, total * (12 + 8 * int(shape.prod())))
    whole = Frontier(
        swept,
        np.empty(total, np.int64),
        np.empty(total if has_turns else 0, np.int32),
        np.zeros((total, *shape), np.int64),
    )

    def work(index: int, _: Budget) -> tuple[()]:
        scatter(*shards[index].frontier[1:], shards[index].keys, places[index], *whole[1:])
        return ()

    for _ in threads.stream(work, range(len(shards)), run.budget, run.workers, eager=False):
        pass
    return whole, sizes.sum(axis=0)


@lean_kernel
def find_keys(states: Array, outside: int, keys: Array, sizes: Array) -> None:
    """Hash the edges that each state uses outside the stretch, and count the states with each key."""
    for index in range(len(states)):
        used = (states[index] | states[index] >> 1) & outside
        keys[index] = (used ^ used >> 11 ^ used >> 24 ^ used >> 35 ^ used >> 48) & (_KEYS - 1)
        sizes[keys[index]] += 1


@lean_kernel
def scatter(
    states: Array,
    turns: Array,
    counts: Array,
    keys: Array,
    places: Array,
    all_states: Array,
    all_turns: Array,
    all_counts: Array,
) -> None:
    """Copy one shard's states, turns and counts to their places in the whole frontier."""
    for index in range(len(states)):
        place = np.uint64(places[keys[index]])
        places[keys[index]] += 1
        all_states[place] = states[index]
        if len(turns):
            all_turns[place] = turns[index]
        for slack in range(counts.shape[1]):
            for limb in range(counts.shape[2]):
                all_counts[place, slack, limb] = counts[index, slack, limb]
