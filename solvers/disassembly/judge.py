"""Verdicts on batches of assemblies: the piece of work that threads and clusters share out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from puzzles.packing.groups import group_room, sure_groups
from puzzles.packing.values import Packing
from solvers.disassembly.workspace import Workspace, TooManyPositions
from solvers.disassembly.bodies import Bodies, Integers, bodies_of
from solvers.disassembly.flood_kernel import DEEPER, LEVEL_ONE, NO_GROUP, ROW, SOME_GROUP, UNKNOWN
from solvers.runtime.budget import Budget


class Findings(NamedTuple):
    """For each row of bodies: a verdict, and its level if that is known, or else 0."""

    rows: Integers
    verdicts: Integers
    levels: Integers
    looks: int


@dataclass(frozen=True)
class Judge:
    """Called with rows of indices into `bodies`. Levels above 1 are found only `with_levels`."""

    bodies: Bodies
    groups: Integers
    pieces: int
    with_levels: bool
    _idle: list[Workspace] = field(default_factory=list)

    @classmethod
    def of(cls, packing: Packing, placed: Sequence[tuple[int, Sequence[int]]], with_levels: bool) -> Judge:
        """`placed` holds each body's kind, and its cells as rising indices into the target."""
        smallest = min(kind.volume for kind in packing.kinds)
        pieces = min(sum(kind.most for kind in packing.kinds), len(packing.target) // smallest, len(placed))
        bodies = bodies_of(packing.lattice, packing.target, [cells for _, cells in placed], pieces)
        groups = [
            sure or (SOME_GROUP if room else NO_GROUP)
            for sure, room in zip(sure_groups(packing), group_room(packing), strict=True)
        ]
        return cls(bodies, np.array([groups[kind] for kind, _ in placed], np.int64), pieces, with_levels)

    def __getstate__(self) -> dict[str, Any]:
        return vars(replace(self, _idle=[]))

    @contextmanager
    def workspace(self, budget: Budget) -> Iterator[Workspace]:
        """A workspace that no other thread has. They are used again, for the contacts that they remember."""
        try:
            workspace = self._idle.pop()
        except IndexError:
            workspace = Workspace(self.bodies.shapes, self.pieces, budget)
        workspace.budget = budget
        yield workspace
        self._idle.append(workspace)

    def __call__(self, rows: Integers, budget: Budget) -> Findings:
        with self.workspace(budget) as workspace:
            sieve = workspace.sieve(rows, self.groups)
            while sieve.cursor[ROW] < len(rows):
                with suppress(TooManyPositions):
                    workspace.sift(self.bodies, sieve)
            verdicts, levels = sieve.verdicts, (sieve.verdicts == LEVEL_ONE).astype(np.int64)
            for index in np.flatnonzero(verdicts == DEEPER) if self.with_levels else ():
                members = rows[index][rows[index] >= 0]
                try:
                    levels[index] = len(workspace.way_out(self.bodies.shape[members], self.bodies.offset[members]))
                except TooManyPositions:
                    verdicts[index] = UNKNOWN
            return Findings(rows, verdicts, levels, workspace.take_looks())
