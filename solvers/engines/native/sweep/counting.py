"""Counting by a sweep, with progress and checkpoints.

Where helpers are free, one answer may reach several states. The sweep then counts the answers that reach each
set of states, as when an automaton is made deterministic.
"""

import base64
import hashlib
import time
import zlib
from collections import Counter
from collections.abc import Iterator, Set
from typing import Any, NamedTuple

import numpy as np

from solvers.engines.native.sweep import layers
from solvers.engines.native.sweep.kernels import Indices, Words
from solvers.engines.native.sweep.layers import NO_STATE, Sweeper
from solvers.engines.native.sweep.program import Program, Step
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

_LEAST_SECONDS_BETWEEN_SAVES = 1.0
_SWEEPING_PER_SAVING = 10
# Writing a checkpoint holds several copies of its text.
_ROOM_PER_BYTE = 8
_QUICK_TO_SAVE_BYTES = 2**24


class _Frontier(NamedTuple):
    """The layer after some steps. The counts are in `states`, or else in `sets` after `width` members."""

    swept: int
    states: Words
    sets: Words
    width: int

    @property
    def size(self) -> int:
        return self.states.nbytes + self.sets.nbytes


def tallies(program: Program, free: Set[int], run: Run) -> dict[int, int]:
    """How many answers there are for each value of the program's tally, taking the least for each answer."""
    frontier = _last_frontier(program, free, run)
    word, shift, mask = program.tally
    values = (frontier.states[:, word] >> shift & mask).tolist()
    found = Counter[int]()
    if not values:
        return found
    if free:
        members = frontier.sets[:, : frontier.width].tolist()
        least = [min(values[state] for state in own if state != NO_STATE) for own in members]
        pairs = zip(least, layers.counts_in(frontier.sets, frontier.width), strict=True)
    else:
        pairs = zip(values, layers.counts_in(frontier.states, program.words), strict=True)
    for value, count in pairs:
        found[program.tally_base + value] += count
    return found


def same_answers(step: Step, free: Set[int]) -> list[list[int]]:
    """A step's choices, grouped by the values that they give to all but the free helpers."""
    groups: dict[tuple[int, ...], list[int]] = {}
    shown = [place for place, variable in enumerate(step.variables) if variable not in free]
    for choice, values in enumerate(step.choices):
        groups.setdefault(tuple([values[place] for place in shown]), []).append(choice)
    return list(groups.values())


def _last_frontier(program: Program, free: Set[int], run: Run) -> _Frontier:
    frontier = _Frontier(0, layers.first_layer(program.words, not free), layers.first_layer(1, True), 1)
    is_saved = run.options.checkpoint is not None
    # A stored frontier means nothing to any other program.
    label = f"sweeping {_digest(program, free)}" if is_saved else ""
    with run.task_log(label, lambda: ["the frontier"]) as log:
        if log.outcomes:
            frontier = _read(log.outcomes[0])
            run.add("steps_resumed", frontier.swept)
        due = time.monotonic() + _LEAST_SECONDS_BETWEEN_SAVES
        states = 0
        try:
            for following in _frontiers(frontier, program, free, run):
                frontier = following
                states += len(frontier.states)
                run.budget.report("sweeping", frontier.swept, len(program.steps))
                began = time.monotonic()
                if is_saved and began > due and _ROOM_PER_BYTE * frontier.size < run.budget.bytes_left:
                    log.record(0, _written(frontier))
                    ended = time.monotonic()
                    due = ended + max(_LEAST_SECONDS_BETWEEN_SAVES, _SWEEPING_PER_SAVING * (ended - began))
        finally:
            run.add("states", states)
            if is_saved and frontier.size <= _QUICK_TO_SAVE_BYTES:
                log.record(0, _written(frontier))
    return frontier


def _frontiers(frontier: _Frontier, program: Program, free: Set[int], run: Run) -> Iterator[_Frontier]:
    """Those after this one, until the last step or until no state is left."""
    swept, states, sets, width = frontier
    sweeper, set_sweeper = Sweeper(program, run.budget, run.workers), Sweeper(program, run.budget)
    while swept < len(program.steps) and len(states):
        step = program.steps[swept]
        if free:
            states, arcs = sweeper.next_arcs(step, states)
            children = _child_sets(sets[:, :width], arcs, same_answers(step, free), run.budget)
            sets, width = set_sweeper.merged([children], sets, width), children.shape[1] - 1
        else:
            states = sweeper.next_layer(step, states)
        swept += 1
        yield _Frontier(swept, states, sets, width)


def _child_sets(members: Words, arcs: Indices, groups: list[list[int]], budget: Budget) -> Words:
    """The set that each set reaches by each group of choices, as `merge` takes children.

    A set is its states in order, after as many `NO_STATE` as fill the row.
    """
    layers.reserve(24 * members.size * arcs.shape[1], budget)
    by_group = arcs[:, np.array(groups)]
    reached = by_group[members].transpose(0, 2, 1, 3).reshape(len(members) * len(groups), -1)
    reached = np.sort(reached, axis=1)
    reached[:, :-1][reached[:, :-1] == reached[:, 1:]] = NO_STATE
    alive = np.flatnonzero(reached[:, -1] != NO_STATE)
    reached = np.sort(reached[alive], axis=1)
    width = max(1, int((reached != NO_STATE).any(axis=0).sum()))
    return np.column_stack([reached[:, -width:], alive // len(groups) << 16]).astype(np.int64, order="C")


def _digest(program: Program, free: Set[int]) -> str:
    digest = hashlib.sha256(program.tables.tobytes())
    for step in program.steps:
        digest.update(repr((same_answers(step, free), step.fields.tolist(), step.events.tolist())).encode())
    return digest.hexdigest()[:12]


def _written(frontier: _Frontier) -> dict[str, Any]:
    def packed(rows: Words) -> list[Any]:
        return [rows.shape[1], base64.b64encode(zlib.compress(rows.astype("<i8").tobytes(), 1)).decode()]

    return frontier._asdict() | {"states": packed(frontier.states), "sets": packed(frontier.sets)}


def _read(stored: dict[str, Any]) -> _Frontier:
    def unpacked(columns: int, text: str) -> Words:
        return (
            np.frombuffer(zlib.decompress(base64.b64decode(text)), "<i8")
            .astype(np.int64)
            .reshape(-1, columns)
        )

    return _Frontier(stored["swept"], unpacked(*stored["states"]), unpacked(*stored["sets"]), stored["width"])
