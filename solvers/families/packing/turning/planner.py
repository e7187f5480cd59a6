"""Taking one assembly apart by slides, and by turns wherever those are stuck."""

from dataclasses import dataclass, replace

from puzzles.packing.moves import cells_after, play_of
from puzzles.packing.values import Assembly, Packing
from solvers.families.packing.disassembly.bodies import Grid, bodies_at
from solvers.families.packing.disassembly.moves import Planner, Side, take_apart
from solvers.families.packing.disassembly.values import Disassembly
from solvers.families.packing.disassembly.workspace import TooManyPositions, Workspace
from solvers.families.packing.question import Turning
from solvers.families.packing.turning.search import TurnSearch, last_rounds, may_tilt, rounds
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

_POSITIONS_KEPT = 200


@dataclass
class _TurnPlanner(Planner):
    turning: Turning = Turning()  # noqa: RUF009
    seed: int = 0
    last_round: int = 0

    def _unstuck(self, side: Side) -> list[Side]:
        grid, budget = self._grid, self.workspace.budget

        def mover(part: Side) -> Side:
            return tuple(map(side.index, self._mover(side, [side[piece] for piece in part])))

        cells = cells_after(self.assembly, self._moves)
        stuck = [cells[piece] for piece in side]
        search = TurnSearch(grid.among(side), stuck, mover, self.turning, self.seed, budget)
        if not (moves := search.way_out(self.last_round)):
            return []
        self._moves += [replace(move, pieces=tuple(side[piece] for piece in move.pieces)) for move in moves]
        shapes, self.bodies = bodies_at(grid, cells_after(self.assembly, self._moves))
        self._standing = self.bodies.copy()
        self.workspace = Workspace(shapes, len(cells), budget)
        return self._sides(side) if moves[-1].separates else [side]


def take_apart_by_turns(
    packing: Packing,
    assembly: Assembly,
    turning: Turning,
    seed: int,
    budget: Budget,
    last_round: int,
    listed: int = 0,
) -> Disassembly:
    """Try the motions of the rounds up to `last_round`. More rounds would find the same way first."""
    if len(assembly.pieces) < 2:
        return take_apart(packing, assembly, Run.within(budget), listed)
    shapes, bodies = bodies_at(Grid.of(packing, assembly), [placed.cells for placed in assembly.pieces])
    workspace = Workspace(shapes, len(bodies), budget)
    found = _TurnPlanner(packing, assembly, workspace, bodies, turning.play, turning, seed, last_round).plan(
        listed
    )
    if found.stuck:
        tried = rounds(turning.effort, may_tilt(packing.lattice, packing.box))[: last_round + 1]
        motions = (*found.stuck.motions, *dict.fromkeys(each.kind for each in tried))
        return replace(found, stuck=replace(found.stuck, motions=motions))
    return replace(found, play=min(turning.play, play_of(assembly, found.moves or (), packing.box)))


def attempt_by_turns(
    packing: Packing, turning: Turning, seed: int, last_round: int, assembly: Assembly, budget: Budget
) -> Disassembly:
    """A task for a worker. An assembly that outgrows the memory limit is left unknown."""
    try:
        return take_apart_by_turns(packing, assembly, turning, seed, budget, last_round, _POSITIONS_KEPT)
    except TooManyPositions:
        return Disassembly(assembly)


def passes_of(packing: Packing, turning: Turning) -> list[int]:
    """The last round of each pass over a packing's stuck assemblies."""
    return last_rounds(turning.effort, may_tilt(packing.lattice, packing.box))


def taken_apart(
    packing: Packing, assembly: Assembly, turning: Turning | None, run: Run, listed: int = 0
) -> Disassembly:
    """By slides, and by all the turns that are allowed."""
    if turning is None:
        return take_apart(packing, assembly, run, listed)
    last_round = passes_of(packing, turning)[-1]
    return take_apart_by_turns(packing, assembly, turning, run.options.seed, run.budget, last_round, listed)
