"""Verdicts on batches of assemblies: the piece of work that threads and clusters share out."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.packing.groups import group_room, sure_groups
from puzzles.packing.placements import Ints, Placements
from puzzles.packing.values import Assembly
from solvers.families.packing.disassembly import records
from solvers.families.packing.disassembly.bodies import bodies_of
from solvers.families.packing.disassembly.moves import Planner
from solvers.families.packing.disassembly.records import Integers, Records
from solvers.families.packing.disassembly.values import Disassembly
from solvers.families.packing.disassembly.workspace import TooManyPositions, Workspace
from solvers.runtime.budget import Budget

# Which levels are wanted. Under "highest", only those that could beat the earlier rows of a batch.
Levels = Literal["none", "highest", "all"]


class Findings(NamedTuple):
    """For each row of placements: a verdict, a level or else 0, and if it is locked, its positions.

    If it is stuck, `left` is how many pieces have not come off by then.
    """

    rows: Ints
    verdicts: Integers
    levels: Integers
    positions: Integers
    left: Integers
    examined: int

    @property
    def separable(self) -> NDArray[np.bool_]:
        return np.equal(self.verdicts, records.SEPARABLE)

    @property
    def freed(self) -> Integers:
        """How many pieces come off each assembly that is stuck."""
        return np.where(self.separable | self.unknown, 0, (self.rows >= 0).sum(axis=1) - self.left)

    def only(self, chosen: Any) -> "Findings":
        return Findings(*(column[chosen] for column in self[:-1]), examined=0)  # type: ignore[misc]

    @property
    def unknown(self) -> NDArray[np.bool_]:
        return np.equal(self.verdicts, records.UNKNOWN)


class BatchDisassembler:
    """Called with rows of indices into `placements`, padded with -1. Threads may share one."""

    def __init__(self, placements: Placements, levels: Levels) -> None:
        self.placements = placements
        self.levels = levels
        packing = placements.packing
        poses = [pose.cells for pose in placements.poses]
        fitting = len(packing.target) // min(pose.shape[1] for pose in poses)
        self._pieces = min(sum(kind.most for kind in packing.kinds), fitting, len(placements))
        self._shapes, self._bodies = bodies_of(placements, self._pieces)
        groups = [
            sure or (records.SOME_GROUP if room else records.NO_GROUP)
            for sure, room in zip(sure_groups(packing), group_room(packing), strict=True)
        ]
        self._bodies["group"] = np.array(groups)[placements.kinds]
        self._idle: list[Workspace] = []

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_idle": []}

    def __call__(self, rows: Ints, budget: Budget) -> Findings:
        with self._workspace(budget) as workspace:
            found = workspace.sift(self._bodies, rows.astype(np.int64, order="C"))
            verdicts = found["verdict"]
            for index in np.flatnonzero(verdicts == records.DOUBTFUL):
                verdicts[index] = self._settled(rows[index], workspace)
            levels = self._levels(rows, found, workspace)
            return Findings(
                rows, verdicts, levels, found["positions"], found["left"], workspace.take_examined()
            )

    def disassembly(self, row: Ints, assembly: Assembly, budget: Budget, listed: int = 0) -> Disassembly:
        """`assembly` is made of the row's placements, of which there must be some."""
        with self._workspace(budget) as workspace:
            return self._planner(row, assembly, workspace).plan(listed)

    def _planner(self, row: Ints, assembly: Assembly, workspace: Workspace) -> Planner:
        packing = self.placements.packing
        body_at = {packing.target[self.placements[body].cells[0]]: body for body in row[row >= 0].tolist()}
        bodies = self._bodies[[body_at[placed.cells[0]] for placed in assembly.pieces]]
        return Planner(packing, assembly, workspace, bodies)

    def _settled(self, row: Ints, workspace: Workspace) -> int:
        assembly = self.placements.assembly(row[row >= 0].tolist())
        try:
            return (
                records.SEPARABLE
                if self._planner(row, assembly, workspace).plan().separable
                else records.STUCK
            )
        except TooManyPositions:
            return records.UNKNOWN

    def _levels(self, rows: Ints, found: Records, workspace: Workspace) -> Integers:
        """The flood's steps and one separation bound the level. A bound of 1 or 2 is the level itself."""
        bounds = np.where(found["verdict"] == records.SEPARABLE, found["steps"] + 1, 0)
        levels: Integers = np.where(bounds <= 2, bounds, 0)
        if self.levels == "none":
            return levels
        highest = 0
        for index in np.flatnonzero(bounds > 2):
            if self.levels == "all" or bounds[index] > highest:
                try:
                    levels[index] = len(workspace.way_out(self._bodies[rows[index][rows[index] >= 0]]))
                except TooManyPositions:
                    found["verdict"][index] = records.UNKNOWN
                highest = max(highest, levels[index])
        return levels

    @contextmanager
    def _workspace(self, budget: Budget) -> Iterator[Workspace]:
        """Borrow a workspace that no other thread has. They are kept, as they remember contacts."""
        try:
            workspace = self._idle.pop()
        except IndexError:
            workspace = Workspace(self._shapes, self._pieces, budget)
        workspace.budget = budget
        yield workspace
        self._idle.append(workspace)
