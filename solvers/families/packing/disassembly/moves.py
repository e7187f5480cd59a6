"""The moves that take one assembly apart, side by side, each by a shortest way to its next separation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from puzzles.packing.groups import kinds_of, sure_groups, ungroupable
from puzzles.packing.moves import Move, moves_fault
from puzzles.packing.shapes import Shape, shape_of
from puzzles.packing.values import Assembly, Packing
from solvers.families.packing.disassembly.bodies import bodies_of, decoded
from solvers.families.packing.disassembly.records import EVER, Contacts, Integers, Positions, Records
from solvers.families.packing.disassembly.values import Disassembly, Position, Stuck
from solvers.families.packing.disassembly.workspace import Workspace
from solvers.runtime.run import Run

Side = tuple[int, ...]


@dataclass
class Planner:
    """Piece k of `assembly` is `bodies[k]`."""

    packing: Packing
    assembly: Assembly
    workspace: Workspace
    bodies: Records
    _moves: list[Move] = field(default_factory=list)
    _stages: list[tuple[Side, int]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._standing = self.bodies.copy()
        sure = sure_groups(self.packing)
        self._groups = [sure[kind] for kind in kinds_of(self.packing, self.assembly)]
        self._weights = np.array(
            [self.packing.pieces[placed.piece].weight for placed in self.assembly.pieces]
        )

    def plan(self, listed: int = 0) -> Disassembly:
        """`listed` is how many of a stuck side's positions to spell out."""
        whole = tuple(range(len(self.bodies)))
        waiting, together = [whole], list[Side]()
        while waiting:
            side = waiting.pop()
            if side is not whole and self._may_stay(side):
                continue
            reach, way = self.workspace.flood(self._standing[list(side)])
            if reach is None:
                waiting += self._separate(side, way)
                continue
            together.append(side)
            if side is whole or ungroupable(self.packing, self.assembly, together):
                return Disassembly(self.assembly, stuck=self._stuck(side, reach, listed))
        if broken := moves_fault(self.packing, self.assembly, self._moves):
            raise AssertionError(f"the search gave a disassembly that breaks the rules: {broken}")
        return Disassembly(self.assembly, tuple(self._moves), _dotted(self._stages))

    def _may_stay(self, side: Side) -> bool:
        groups = {self._groups[piece] for piece in side}
        return len(side) == 1 or (len(groups) == 1 and None not in groups)

    def _separate(self, side: Side, way: Integers | None) -> tuple[Side, Side]:
        """Add the moves up to a separation. Returns the side that departs and the one that stays."""
        members = np.array(side)
        if way is None:
            way = self.workspace.way_out(self._standing[members])
        for before, after in pairwise(way):
            moved = after != before
            self._add_move(members, moved, int((after - before)[moved][0]), separates=False)
        steps = np.outer(self.workspace.shapes.axes["step"], [1, -1]).ravel()
        departs, direction = _smallest_departure(self.workspace.contacts(), len(steps))
        move = self._add_move(members, departs, int(steps[direction]), separates=True)
        self._stages.append((side, len(way)))
        return move.pieces, tuple(sorted(set(side).difference(move.pieces)))

    def _add_move(self, members: Integers, moved: Contacts, code: int, separates: bool) -> Move:
        """The part with the heaviest piece, or else with more pieces, is shown standing still."""
        moving, standing = members[moved != 0], members[moved == 0]
        if (self._weights[moving].max(), len(moving)) > (self._weights[standing].max(), len(standing)):
            moving, code = standing, -code
        if not separates:
            self._standing["offset"][moving] += code
        self._moves.append(Move(tuple(moving.tolist()), decoded(self.packing.lattice, code), separates))
        return self._moves[-1]

    def _stuck(self, side: Side, reach: Positions, listed: int) -> Stuck:
        offsets = reach.at[:listed] - self.bodies["offset"][list(side)]
        return Stuck(side, len(reach.at), tuple(self._moves), tuple(self._positions(offsets, reach.parents)))

    def _positions(self, offsets: Integers, parents: NDArray[np.int32]) -> Iterator[Position]:
        for row, codes in enumerate(offsets):
            self.workspace.budget.check()
            shifts = tuple(decoded(self.packing.lattice, code) for code in codes.tolist())
            yield Position(shifts, int(parents[row]) if row else None)


def _smallest_departure(contacts: Contacts, directions: int) -> tuple[Contacts, int]:
    """Marks for the fewest pieces that can slide away, and their direction."""
    meets: Contacts = contacts >> np.uint16(EVER)
    if not _meeting_none(meets, directions):
        for middle in range(len(meets)):
            meets |= meets[:, middle, None] & meets[middle]
    sizes = [np.count_nonzero(meets & 1 << direction, axis=1) for direction in range(directions)]
    direction, piece = divmod(int(np.argmin(sizes)), len(meets))
    return meets[piece] & 1 << direction, direction


def _meeting_none(meets: Contacts, directions: int) -> bool:
    """Whether some piece can leave alone, which spares working out all that each takes along."""
    met = np.bitwise_or.reduce(meets, axis=1, where=~np.eye(len(meets), dtype=bool))
    return bool((met != 2**directions - 1).any())


def _dotted(stages: Sequence[tuple[Side, int]]) -> str:
    """The moves of each stage, less the sides that from then on fall apart a move at a time."""
    slow = [set(side) for side, moves in stages if moves > 1]
    shown = [moves for side, moves in stages[1:] if any(part.issubset(side) for part in slow)]
    return ".".join(map(str, [stages[0][1], *shown]))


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
    run.add("positions", workspace.take_examined())
    return disassembly
