"""Moves as the 3D viewer plays them, with room made for the pieces that have come off."""

import math
from collections.abc import Collection, Sequence
from itertools import combinations, pairwise, product
from operator import add
from typing import Any, NamedTuple

import numpy as np

from puzzles.packing import Assembly, Cell, Lattice, Packing
from puzzles.packing.lattice import difference
from puzzles.packing.moves import AnyMove, labels, replay
from puzzles.packing.stages import Route
from puzzles.packing.steps import Instructions
from puzzles.packing.steps import Step as WordedStep
from puzzles.packing.turns import Floats, Turn
from puzzles.render.pictures.space import Vector, as_vector, bounds, corners, displacement
from puzzles.wording import printable

Bounds = tuple[Vector, Vector]
# Each stuck piece's offset, and the index of the position that is one slide before this one.
Position = tuple[Sequence[Cell], int | None]

_CLEARANCE = 1.0
_ZERO = (0.0, 0.0, 0.0)
_AXIS_REACH = 5
# The edges of a small cube.
_MARK = [
    (start, end)
    for start, end in combinations(product((-0.125, 0.125), repeat=3), 2)
    if math.dist(start, end) == 0.25
]


class Step(NamedTuple):
    """Some motions within a `side`, and what is said and marked when taking apart and when putting together.

    A motion has `pieces`, and a `path` of poses as a turn has, but in space. Its `pivot` is where that
    would be if no piece had been moved aside. A step that `jumps` is shown without the motion between.
    """

    motions: list[dict[str, Any]]
    side: Sequence[int]
    done: dict[str, Any]
    undone: dict[str, Any] | None = None
    separates: bool = False
    jumps: bool = False


def parting_steps(
    packing: Packing, assembly: Assembly, moves: Sequence[AnyMove], play: float | None
) -> list[Step]:
    lattice = packing.lattice
    words = Instructions(packing, assembly, [printable(name) for name in labels(assembly)])
    done = words.steps(moves, play)
    undone = words.steps(moves, play, assemble=True)[::-1]
    asides = _asides(lattice, moves, list(replay(assembly, moves)))
    steps = []
    for index, (move, aside) in enumerate(zip(moves, asides, strict=True)):
        if isinstance(move, Turn):
            motion = _turning(move, aside)
        else:
            motion = _sliding(move.pieces, aside or displacement(lattice, move.shift))
        steps.append(
            Step(
                [motion],
                side=[*move.pieces, *done[index].standing],
                done=_telling(assembly, done[index], f"Move {index + 1} of {len(moves)}:"),
                undone=_telling(assembly, undone[index], f"Move {len(moves) - index} of {len(moves)}:"),
                separates=move.separates,
            )
        )
    return steps


def _telling(assembly: Assembly, step: WordedStep, heading: str) -> dict[str, Any]:
    """A step's words, and the lines that mark its cubes and its axis, as they lie in the assembly."""
    signs = []
    for mark in step.marks:
        home = np.add(assembly.pieces[mark.piece].cells[mark.cube], 0.5)
        lines = [(home + start, home + end) for start, end in _MARK]
        axis = _one_axis(step.route) if step.route else None
        if step.route and axis is not None and mark.piece in step.move.pieces:
            unturned = step.attitudes[mark.piece].T
            pivot = home + unturned @ (step.route.pivot - step.point(mark))
            lines.append((pivot - _AXIS_REACH * unturned @ axis, pivot + _AXIS_REACH * unturned @ axis))
        signs.append({"piece": mark.piece, "points": [as_vector(end) for line in lines for end in line]})
    return {"words": " ".join([heading, step.sentence, *step.before, *step.stages]), "signs": signs}


def _one_axis(route: Route) -> Floats | None:
    """The direction that all the stages turn about, if there is one."""
    spins = np.array([stage.spin for stage in route.stages])
    if np.linalg.matrix_rank(spins, tol=0.01) != 1:
        return None
    widest = max(spins, key=np.linalg.norm)
    return np.asarray(widest / np.linalg.norm(widest))


def touring_steps(
    lattice: Lattice, pieces: Sequence[int], positions: Sequence[Position], total: int
) -> list[Step]:
    """Through the positions of some stuck pieces, depth first so that most steps are one real slide."""
    children: dict[int | None, list[int]] = {}
    for index, (_, parent) in enumerate(positions):
        children.setdefault(parent, []).append(index)
    order = []
    waiting = list(children.get(None, ()))
    while waiting:
        order.append(waiting.pop())
        waiting += reversed(children.get(order[-1], ()))
    steps = []
    for ordinal, (last, index) in enumerate(pairwise(order), 2):
        (before, _), (after, parent) = positions[last], positions[index]
        motions = [
            _sliding([piece], displacement(lattice, difference(there, here)))
            for piece, here, there in zip(pieces, before, after, strict=True)
            if here != there
        ]
        telling = {"words": f"Position {ordinal:,} of {total:,}.", "signs": []}
        steps.append(Step(motions, pieces, telling, jumps=parent != last))
    return steps


def _sliding(pieces: Sequence[int], shift: Vector) -> dict[str, Any]:
    return {"pieces": pieces, "pivot": _ZERO, "path": [_ZERO * 2, shift + _ZERO]}


def _turning(turn: Turn, aside: Vector | None) -> dict[str, Any]:
    """Once it is clear, a part goes on out of the way, and there turns back to stand as it did."""
    path = [as_vector(pose[:3]) + as_vector(pose[3:]) for pose in turn.path]
    if aside:
        shift, spin = path[-1][:3], path[-1][3:]
        straight_on = tuple(far or near for far, near in zip(aside, shift, strict=True))
        path += [straight_on + spin, aside + _ZERO]
    return {"pieces": turn.pieces, "pivot": as_vector(np.add(turn.pivot, 0.5)), "path": path}


def _asides(
    lattice: Lattice, moves: Sequence[AnyMove], staged: Sequence[tuple[list[list[Cell]], list[int]]]
) -> list[Vector | None]:
    """For each separation, a shift so far that nothing its two sides do later can meet.

    That depends on the later moves, so this works backwards, with bounds on each piece's future.
    """

    def bounds_of(cells: Collection[Cell]) -> Bounds:
        return bounds(point for cell in cells for point in corners(lattice, cell))

    futures = [bounds_of(cells) for cells in staged[-1][0]]
    asides = list[Vector | None]()
    for move, (cells, standing) in zip(reversed(moves), reversed(staged[:-1]), strict=True):
        if isinstance(move, Turn):
            moving = [cell for piece in move.pieces for cell in cells[piece]]
            at_poses = [bounds(as_vector(end + 0.5) for end in move.box(moving, pose)) for pose in move.path]
            whole = _around(at_poses, range(len(at_poses)))
            swept = dict.fromkeys(move.pieces, whole)
            way = _way_out(at_poses[-1], bounds_of([cell for piece in standing for cell in cells[piece]]))
            # To turn back, a part needs room for its diagonal, and must not come nearer than it has been.
            reach = math.dist(*whole)
        else:
            swept = {piece: bounds_of(cells[piece]) for piece in move.pieces}
            way = displacement(lattice, move.shift)
            reach = 0
        aside = None
        if move.separates:
            aside = _clearing(_around(futures, move.pieces), _around(futures, standing), way, reach)
        asides.append(aside)
        for piece in move.pieces:
            futures[piece] = bounds([*swept[piece], *_moved(futures[piece], aside or _ZERO)])
    return asides[::-1]


def _way_out(moving: Bounds, standing: Bounds) -> Vector:
    """The direction along an axis in which some bounds are farthest beyond others."""
    (low, high), (standing_low, standing_high) = moving, standing
    gaps: dict[Vector, float] = {}
    for axis, way in enumerate(np.eye(3)):
        gaps[tuple(way.tolist())] = low[axis] - standing_high[axis]
        gaps[tuple((-way).tolist())] = standing_low[axis] - high[axis]
    return max(gaps, key=lambda way: gaps[way])


def _clearing(moving: Bounds, standing: Bounds, step: Vector, reach: float) -> Vector:
    """The least multiple of `step` that takes some bounds clear of others."""
    needs = []
    for axis, along in enumerate(step):
        if along:
            overlap = (
                standing[1][axis] - moving[0][axis] if along > 0 else moving[1][axis] - standing[0][axis]
            )
            needs.append((overlap + reach + _CLEARANCE) / abs(along))
    times = max(math.ceil(min(needs)), 1)
    return tuple(round(times * along, 3) for along in step)


def _around(boxes: Sequence[Bounds], pieces: Collection[int]) -> Bounds:
    return bounds(corner for piece in pieces for corner in boxes[piece])


def _moved(box: Bounds, shift: Vector) -> Bounds:
    return tuple(map(add, box[0], shift)), tuple(map(add, box[1], shift))
