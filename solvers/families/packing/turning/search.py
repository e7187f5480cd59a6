"""The slides and turns that lead some stuck pieces to a separation, breadth first by the number of turns."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from puzzles.packing.lattice import Lattice, Point, divided
from puzzles.packing.moves import AnyMove, Move, has_seams, with_seams
from puzzles.packing.turns import Floats, Turn, centres_and_halves, in_space
from puzzles.packing.walls import Box
from solvers.families.packing.disassembly.bodies import Grid, bodies_at, shifts_of
from solvers.families.packing.disassembly.workspace import Workspace
from solvers.families.packing.question import Turning
from solvers.families.packing.turning.bodies import Bodies, Integers, Motion, still_body
from solvers.families.packing.turning.smoothing import smoothed
from solvers.runtime.budget import Budget

Cells = Sequence[Sequence[Point]]
Side = tuple[int, ...]

QUARTERS = "quarter turns"
AXES = "turns about the grid's axes, with slides"
FREE = "free motion, with tilts"
_MOST_SETS = 200
_JAM_TEST = 3
_MOST_POSITIONS = 1_000
_LAST_TO_IMPROVE = 4
# What some work that is not a step of a push is charged, in such steps.
_STEPS_A_START, _STEPS_A_BODY, _STEPS_A_STATE = 100, 30, 400


class Round(NamedTuple):
    """One kind of motion, with `pushes` from each bin, and the steps for one body and for all together."""

    kind: str
    pushes: int
    steps: int
    total: int
    alone: bool = False


def rounds(effort: int, tilts: bool) -> list[Round]:
    """From cheap to dear. Each level of effort takes about four times the steps of the last."""
    plan = [
        Round(QUARTERS, 0, 0, 30_000, alone=True),
        Round(AXES, 3, 3_000, 60_000, alone=True),
        Round(QUARTERS, 0, 0, 300_000),
    ]
    for level in range(effort + 1):
        pushes, steps = 4 * 3**level, 8_000 * 4**level
        plan.append(Round(AXES, pushes, steps, 20 * steps))
        if tilts:
            plan.append(Round(FREE, pushes, 3 * steps, 20 * steps))
    return plan


def may_tilt(lattice: Lattice, box: Box | None) -> bool:
    """Otherwise pieces turn only about the upright axis."""
    return lattice.solid and (box is None or box.tilts)


def last_rounds(effort: int, tilts: bool) -> list[int]:
    """Where each pass over all the assemblies stops."""
    return [1, *(len(rounds(level, tilts)) - 1 for level in range(min(effort, 1), effort + 1))]


class Problem(NamedTuple):
    """Each of the bodies' starts is one of the state's `positions`.

    `corners` has where the origin of the bodies lies in each of those.
    """

    moving: Side
    bodies: Bodies
    positions: Integers
    corners: Floats


@dataclass
class State:
    """Pieces on the grid, and the turn from another state that brought them there."""

    search: TurnSearch
    cells: Cells
    came_by: tuple[State, Problem, Motion] | None = None
    _known: dict[Side, list[Problem]] = field(default_factory=dict)

    @cached_property
    def turns(self) -> int:
        return self.came_by[0].turns + 1 if self.came_by else 0

    @cached_property
    def shifts(self) -> Integers | None:
        """Each piece's steps in each position that slides reach, nearest first. None if slides part them."""
        search = self.search
        shapes, bodies = bodies_at(search.grid, self.cells)
        reach = Workspace(shapes, len(bodies), search.budget).flood(bodies).locked
        return None if reach is None else shifts_of(reach.at - bodies["offset"])

    @cached_property
    def solids(self) -> list[Integers]:
        """Each piece's cells, counted in the grid's steps."""
        steps = self.search.grid.steps
        return [np.rint(in_space(sorted(cells)) * steps).astype(np.int64) for cells in self.cells]

    @property
    def key(self) -> bytes:
        """The same for all states that slides and shifts make of each other."""
        assert self.shifts is not None
        firsts = self.shifts + np.array([solid[0] for solid in self.solids])
        rows = (firsts - firsts[:, :1]).reshape(len(firsts), -1)
        shapes = b"".join((solid - solid[0]).tobytes() for solid in self.solids)
        return shapes + bytes(rows[np.lexsort(rows.T)[0]].tobytes())

    def problems(self, moving: Side) -> list[Problem]:
        if moving not in self._known:
            self._known[moving] = list(self._problems(moving))
        return self._known[moving]

    def _problems(self, moving: Side) -> Iterator[Problem]:
        """Positions that differ only by a shift of the moving pieces make one problem."""
        assert self.shifts is not None
        still = [piece for piece in range(len(self.cells)) if piece not in moving]
        leaders = [(moving if piece in moving else still)[0] for piece in range(len(self.cells))]
        alike: dict[bytes, list[int]] = {}
        inner = self.shifts - self.shifts[:, leaders]
        for position in self._starting_positions.tolist():
            alike.setdefault(inner[position].tobytes(), []).append(position)
        for positions in map(np.array, alike.values()):
            # The turn that led here has been tried beyond this state already.
            if not positions[0] and self.came_by and self.came_by[1].moving == moving:
                continue
            yield self._problem(moving, still, positions)

    @cached_property
    def _starting_positions(self) -> Integers:
        """Those from which turns are tried. A turn slides too, so whole cells do unless openings are fine."""
        assert self.shifts is not None
        grid = self.search.grid
        positions = np.arange(len(self.shifts))
        if grid.box and grid.box.fineness == 1:
            firsts = self.shifts + np.array([solid[0] for solid in self.solids])
            is_whole = ((firsts - firsts[:, :1]) % grid.steps == 0).all(axis=(1, 2))
            if is_whole.any():
                positions = positions[is_whole]
        return positions[: _MOST_POSITIONS << self.search.turning.effort]

    def _problem(self, moving: Side, still: list[int], positions: Integers) -> Problem:
        """The bodies' own grids coincide at a shift of zero, so that a whole shift lands on the grid."""
        assert self.shifts is not None
        search = self.search
        steps = self.search.grid.steps
        shifts = self.shifts[positions]
        parts = [self._blocks(piece, shifts[0, piece]) for piece in still]
        centres, halves = (np.concatenate(column) for column in zip(*parts, strict=True))
        anchor = search.grid.box_piece if search.grid.box_piece in still else still[0]
        still_phase, moving_phase = (
            (self.solids[piece][0] + shifts[0, piece]) % steps for piece in (anchor, moving[0])
        )
        corner = np.floor(centres.min(axis=0) - still_phase / steps + 0.499) + still_phase / steps
        misfit = moving_phase - still_phase
        cubes = np.concatenate([self.solids[piece] + shifts[0, piece] for piece in moving]) - misfit
        if has_seams(search.grid.box, search.turning.play):
            cubes = steps * in_space(with_seams(divided(cube, steps) for cube in cubes.tolist()))
        drift = shifts - shifts[0]
        starts = (drift[:, moving[0]] - drift[:, still[0]] + misfit) / steps
        body = still_body(centres - corner, halves)
        bodies = Bodies(cubes / steps - corner, body, starts, search.flat, search.spins, search.turning.play)
        return Problem(moving, bodies, positions, corner + drift[:, still[0]] / steps)

    def _blocks(self, piece: int, shift: Integers) -> tuple[Floats, Floats]:
        """The centres of the cubes or blocks of a piece that has moved, and half of each of their sides."""
        grid = self.search.grid
        cubes = (self.solids[piece] + shift) / grid.steps
        if grid.box and self.search.walls and piece == grid.box_piece:
            centres, halves = self.search.walls
            return centres + cubes[0] - in_space(grid.box.cells[:1]), halves
        return cubes, np.full(cubes.shape, 0.5)

    def slides_to(self, goal: int) -> Iterator[tuple[Side, Integers]]:
        """The fewest slides to a position, by way of those that are no farther."""
        assert self.shifts is not None
        shifts = self.shifts[: goal + 1]
        parents = {goal: goal}
        order = [goal]
        known = {row.tobytes() for row in self.shifts}
        for here in order:
            if 0 in parents:
                break
            self.search.budget.check()
            gaps = shifts - shifts[here]
            lengths = np.abs(gaps).max(axis=(1, 2), keepdims=True)
            # In a slide, all the pieces that move go equally far, one way along one axis.
            is_even = ((gaps == 0) | (gaps == lengths)).all(axis=(1, 2))
            is_even |= ((gaps == 0) | (gaps == -lengths)).all(axis=(1, 2))
            for there in np.flatnonzero(is_even & (gaps.any(axis=1).sum(axis=1) == 1)).tolist():
                step = gaps[there] // lengths[there]
                between = (shifts[here] + times * step for times in range(1, lengths[there].item()))
                if there not in parents and all(row.tobytes() in known for row in between):
                    parents[there] = here
                    order.append(there)
        here = 0
        while here != goal:
            gap = shifts[parents[here]] - shifts[here]
            moved = np.flatnonzero(gap.any(axis=1))
            yield tuple(moved.tolist()), gap[moved[0]]
            here = parents[here]


class TurnSearch:
    """`mover(part)` says which is shown moving: those pieces, or all the others."""

    def __init__(
        self,
        grid: Grid,
        cells: Cells,
        mover: Callable[[Side], Side],
        turning: Turning,
        seed: int,
        budget: Budget,
    ) -> None:
        self.grid = grid
        self.turning = turning
        self.budget = budget
        self.flat = not grid.lattice.solid
        self._tilts = may_tilt(grid.lattice, grid.box)
        self.spins = [0, 1, 2] if self._tilts else [0]
        self.walls = centres_and_halves(grid.box.blocks) if grid.box else None
        self._mover, self._seed = mover, seed
        self._states = [State(self, cells)]
        self._seen = {self._states[0].key}
        self.steps = 0
        self._pieces = len(cells)

    @cached_property
    def _lone_pieces(self) -> list[Side]:
        return list(dict.fromkeys(self._mover((piece,)) for piece in range(self._pieces)))

    @cached_property
    def _sets(self) -> list[Side]:
        """The sets of pieces that are tried, smallest first."""
        sets = list(self._lone_pieces)
        for size in range(2, self._pieces // 2 + 1):
            if len(sets) + math.comb(self._pieces, size) <= _MOST_SETS:
                sets += dict.fromkeys(map(self._mover, combinations(range(self._pieces), size)))
        return sets

    def way_out(self, last_round: int) -> list[AnyMove] | None:
        """Moves that end in a separating turn, or in a position from which slides separate.

        Once there is a way, the next two rounds look for one with fewer turns, if they are cheap.
        """
        plan = rounds(self.turning.effort, self._tilts)
        best = None
        for number, current in enumerate(plan):
            if number > last_round or (best and best.turns == 1):
                break
            if found := self._round(current, number, best.turns if best else math.inf):
                if best is None:
                    last_round = max(number, min(number + 2, _LAST_TO_IMPROVE))
                best = found
        return self._moves(best) if best else None

    def _round(self, current: Round, number: int, fewer_than: float) -> State | None:
        self._states.sort(key=lambda state: state.turns)
        end = self.steps + current.total
        for state in self._states:
            sets = self._lone_pieces if current.alone else self._sets
            if state.turns + 1 >= fewer_than:
                continue
            for problem in (each for moving in sets for each in state.problems(moving)):
                if self.steps > end:
                    return None
                for motion in self._motions(problem.bodies, current, number):
                    if found := self._follow(state, problem, motion):
                        return found
        return None

    def _motions(self, bodies: Bodies, current: Round, number: int) -> Iterator[Motion]:
        self.steps += _STEPS_A_BODY
        if current.kind == QUARTERS:
            self.steps += _STEPS_A_START * len(bodies.starts)
            yield from bodies.quarter_turns(self.budget)
            return
        if bodies.is_jammed(_JAM_TEST * current.pushes, [self._seed, number], self.budget):
            return
        axes = bodies.spins if current.kind == AXES else [None]
        for axis in axes:
            for found in bodies.explored(
                axis, current.pushes, current.steps, [self._seed, number], self.budget
            ):
                if isinstance(found, int):
                    self.steps += found
                else:
                    yield found

    def _follow(self, state: State, problem: Problem, motion: Motion) -> State | None:
        """The state that a turn leads to, if that is a way out. Otherwise it is kept for later."""
        assert state.shifts is not None
        if motion.separates:
            return State(self, (), (state, problem, motion))
        self.steps += _STEPS_A_STATE
        path = motion.path[[0, -1]] * (1, 1, 1, *[180 / math.pi] * 3)
        turn = _turn(problem, motion, motion.pivot, path)
        shifts = state.shifts[problem.positions[motion.start]]
        cells = [
            [self.grid.shift(cell) for cell in solid + shift]
            for solid, shift in zip(state.solids, shifts, strict=True)
        ]
        for piece in problem.moving:
            landed = turn.landed(cells[piece])
            if landed is None or not self._is_on_the_grid(landed):
                return None
            cells[piece] = landed
        if self.grid.box and self._overlap(cells):
            return None
        following = State(self, cells, (state, problem, motion))
        if following.shifts is None:
            return following
        if (key := following.key) not in self._seen:
            self._seen.add(key)
            self._states.append(following)
        return None

    def _is_on_the_grid(self, cells: Sequence[Point]) -> bool:
        return not any(place * self.grid.steps % 1 for place in cells[0])

    def _overlap(self, cells: Cells) -> bool:
        """Whether a turn has ended with a thin wall inside a cube, as the play may allow."""
        filled = [cell for piece, own in enumerate(cells) for cell in self.grid.cells(piece, own)]
        return len(set(filled)) < len(filled)

    def _moves(self, last: State) -> list[AnyMove]:
        """The moves from the first state to `last`.

        A state's positions keep its first piece still, but the moves that are shown may move it. `drift` is
        how far they have.
        """
        links = []
        moves = list[AnyMove]()
        drift = np.zeros(3, np.int64)
        while last.came_by:
            links.append(last.came_by)
            last = last.came_by[0]
        for state, problem, motion in reversed(links):
            for pieces, shift in state.slides_to(int(problem.positions[motion.start])):
                if (shown := self._mover(pieces)) != pieces:
                    shift = -shift
                    drift += shift
                moves.append(Move(shown, self.grid.shift(shift)))
            pivot, path = smoothed(problem.bodies, motion, self.budget)
            moves.append(_turn(problem, motion, pivot + drift / self.grid.steps, path))
        return moves


def _turn(problem: Problem, motion: Motion, pivot: Floats, path: Floats) -> Turn:
    """From the frame of the still body to that of the cells."""
    start = problem.bodies.starts[motion.start]
    centre = pivot + start + problem.corners[motion.start]
    poses = tuple(_plain(pose - (*start, 0, 0, 0)) for pose in path)
    return Turn(problem.moving, _plain(centre), poses, motion.separates)


def _plain(numbers: np.ndarray) -> tuple[float, ...]:
    return tuple(
        int(each) if each.is_integer() else each for each in np.round(numbers, 6).astype(float).tolist()
    )
