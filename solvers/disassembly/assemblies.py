"""Taking one given assembly apart."""

from __future__ import annotations

import numpy as np

from puzzles.packing.shapes import Shape, shape_of
from puzzles.packing.values import Assembly, Packing
from solvers.disassembly.bodies import bodies_of
from solvers.disassembly.plan import Planner
from solvers.disassembly.values import Disassembly, Stuck
from solvers.disassembly.workspace import Workspace
from solvers.runtime.run import Run


def take_apart(packing: Packing, assembly: Assembly, run: Run, listed: int = 0) -> Disassembly:
    """The moves, or else the pieces that are stuck, with the first `listed` of their positions."""
    pieces = len(assembly.pieces)
    if not pieces:
        return Disassembly(assembly, stuck=Stuck((), 1))
    alike: dict[Shape, list[int]] = {}
    for index, placed in enumerate(assembly.pieces):
        alike.setdefault(shape_of(packing.lattice, placed.cells), []).append(index)
    cells = [sorted(map(packing.cell_index.__getitem__, placed.cells)) for placed in assembly.pieces]
    poses = [np.array([cells[index] for index in indices], np.int32) for indices in alike.values()]
    shapes, bodies = bodies_of(packing, poses, [np.array(indices) for indices in alike.values()], pieces)
    workspace = Workspace(shapes, pieces, run.budget)
    disassembly = Planner(packing, assembly, workspace, bodies).plan(listed)
    run.add("positions", workspace.take_looks())
    return disassembly
