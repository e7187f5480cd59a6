"""The moves that take one assembly apart, side by side, each by a shortest way to its next separation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from puzzles.packing.groups import kinds_of, sure_groups, ungroupable
from puzzles.packing.moves import AnyMove, Move, frame_of, moves_fault
from puzzles.packing.values import Assembly, Packing
from solvers.families.packing.disassembly.bodies import Grid, bodies_at, shifts_of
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
    # Set if there may be turns.
    play: float | None = None

    def __post_init__(self) -> None:
        self._moves = list[AnyMove]()
        self._stages = list[tuple[Side, int]]()
        self._standing = self.bodies.copy()
        self._frame = frame_of(self.assembly)
        self._grid = Grid.of(self.packing, self.assembly)
        sure = sure_groups(self.packing)
        self._groups = [sure[kind] for kind in kinds_of(self.packing, self.assembly)]
        self._weights = [self.packing.pieces[placed.piece].weight for placed in self.assembly.pieces]

    def plan(self, listed: int = 0) -> Disassembly:
        """`listed` is how many of a stuck side's positions to spell out."""
        whole = tuple(range(len(self.bodies)))
        waiting = [whole]
        together = list[Side]()
        while waiting:
            side = waiting.pop()
            if side is not whole and self._may_stay(side):
                continue
            reach, way = self.workspace.flood(self._standing[list(side)])
            if reach is None:
                waiting += self._separate(side, way)
                continue
            if side is not whole and not ungroupable(self.packing, self.assembly, [*together, side]):
                together.append(side)
            elif sides := self._unstuck(side):
                waiting += sides
            else:
                self._check(whole=False)
                left = len(side) + sum(len(other) for other in waiting if len(other) > 1)
                return Disassembly(self.assembly, stuck=self._stuck(side, reach, listed, left))
        self._check(whole=True)
        return Disassembly(self.assembly, tuple(self._moves), _dotted(self._stages))

    def _check(self, whole: bool) -> None:
        if not whole and self.play is None:
            return
        if broken := moves_fault(self.packing, self.assembly, self._moves, self.play or 0, whole):
            raise AssertionError(f"the search gave a disassembly that breaks the rules: {broken}")

    def _unstuck(self, side: Side) -> list[Side]:
        """Free a stuck side by other moves than slides, and return the sides to go on with, if any."""
        return []

    def _may_stay(self, side: Side) -> bool:
        groups = {self._groups[piece] for piece in side}
        return len(side) == 1 or (len(groups) == 1 and None not in groups)

    def _separate(self, side: Side, way: Integers | None) -> list[Side]:
        """Add the moves up to a separation."""
        members = np.array(side)
        if way is None:
            way = self.workspace.way_out(self._standing[members])
        for before, after in pairwise(way):
            moved = after != before
            self._add_move(members, moved, int((after - before)[moved][0]), separates=False)
        steps = np.outer(self.workspace.shapes.axes["step"], [1, -1]).ravel()
        departs, direction = _smallest_departure(self.workspace.contacts(), len(steps))
        self._add_move(members, departs, int(steps[direction]), separates=True)
        return self._sides(side)

    def _sides(self, side: Side) -> list[Side]:
        """After a separation: the side that departs, and the one that stays."""
        self._stages.append((side, len(self._moves) - sum(moves for _, moves in self._stages)))
        departed = self._moves[-1].pieces
        return [departed, tuple(piece for piece in side if piece not in departed)]

    def _add_move(self, members: Integers, moved: Contacts, code: int, separates: bool) -> None:
        part = tuple(members[moved != 0].tolist())
        if (moving := self._mover(tuple(members.tolist()), part)) != part:
            code = -code
        steps = shifts_of(np.array(code))
        if separates:
            steps *= self._grid.steps
        else:
            self._standing["offset"][list(moving)] += code
        self._moves.append(Move(moving, self._grid.shift(steps), separates))

    def _mover(self, side: Side, part: Sequence[int]) -> Side:
        """Which is shown moving: `part`, or the rest of its side."""

        def firmness(some: Sequence[int]) -> tuple[bool, int, bool, int]:
            heaviest = max(self._weights[piece] for piece in some)
            return self._grid.box_piece in some, heaviest, self._frame in some, len(some)

        return tuple(min(part, sorted(set(side).difference(part)), key=firmness))

    def _stuck(self, side: Side, reach: Positions, listed: int, left: int) -> Stuck:
        offsets = reach.at[:listed] - self.bodies["offset"][list(side)]
        positions = tuple(self._positions(offsets, reach.parents))
        return Stuck(side, len(reach.at), tuple(self._moves), positions, left)

    def _positions(self, offsets: Integers, parents: NDArray[np.int32]) -> Iterator[Position]:
        for row, codes in enumerate(offsets):
            self.workspace.budget.check()
            shifts = tuple(map(self._grid.shift, shifts_of(codes)))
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
    """The dotted level: the moves of each separation, except for sides that fall apart a move at a time."""
    slow = [set(side) for side, moves in stages if moves > 1]
    shown = [moves for side, moves in stages[1:] if any(part.issubset(side) for part in slow)]
    return ".".join(map(str, [stages[0][1], *shown]))


def take_apart(packing: Packing, assembly: Assembly, run: Run, listed: int = 0) -> Disassembly:
    """The moves, or else the pieces that are stuck, with the first `listed` of their positions."""
    pieces = len(assembly.pieces)
    if not pieces:
        return Disassembly(assembly, stuck=Stuck((), 1))
    shapes, bodies = bodies_at(Grid.of(packing, assembly), [placed.cells for placed in assembly.pieces])
    workspace = Workspace(shapes, pieces, run.budget)
    disassembly = Planner(packing, assembly, workspace, bodies).plan(listed)
    run.add("positions", workspace.take_examined())
    return disassembly
