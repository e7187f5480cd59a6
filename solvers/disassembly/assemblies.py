"""Taking one given assembly apart."""

from __future__ import annotations

from puzzles.packing.values import Assembly, Packing
from solvers.disassembly.bodies import bodies_of
from solvers.disassembly.plan import Planner
from solvers.disassembly.values import Disassembly, Position, Stuck
from solvers.disassembly.workspace import Workspace
from solvers.runtime.run import Run


def take_apart(packing: Packing, assembly: Assembly, run: Run, listed: int = 0) -> Disassembly:
    """The moves, or else the pieces that are stuck, with the first `listed` of their positions."""
    pieces = len(assembly.pieces)
    if not pieces:
        return Disassembly(assembly, stuck=Stuck((), 1, listed=(Position((), None),)[:listed]))
    placed = [[packing.cell_index[cell] for cell in piece.cells] for piece in assembly.pieces]
    bodies = bodies_of(packing.lattice, packing.target, placed, pieces)
    workspace = Workspace(bodies.shapes, pieces, run.budget)
    disassembly = Planner(packing, assembly, workspace, bodies.shape, bodies.offset).plan(listed)
    run.add("positions", workspace.take_looks())
    return disassembly
