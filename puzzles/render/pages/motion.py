"""Moves as the 3D viewer plays them, with room made for the pieces that have come off."""

import math
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from operator import add, sub
from typing import Any, NamedTuple

from puzzles.packing import Assembly, Cell, Lattice
from puzzles.packing.instructions import Instructions
from puzzles.packing.lattice import difference
from puzzles.packing.moves import AnyMove, labels, replay
from puzzles.packing.turns import Turn
from puzzles.render.pictures.space import Vector, bounds, corners, displacement, dot
from puzzles.wording import printable

Box = tuple[Vector, Vector]
# Each stuck piece's offset, and the index of the position that is one slide before this one.
Position = tuple[Sequence[Cell], int | None]

_CLEARANCE = 1.0
_ZERO = (0.0, 0.0, 0.0)


class Step(NamedTuple):
    """Some motions within a `side`, and what is said of them when taking apart and when putting together.

    A motion has `pieces`, and a `path` of poses as a turn has, but in space. Its `pivot` is where that
    would be if no piece had been moved aside. A step that `jumps` is shown without the motion between.
    """

    motions: list[dict[str, Any]]
    side: Sequence[int]
    done: str
    undone: str = ""
    separates: bool = False
    jumps: bool = False


def parting_steps(lattice: Lattice, assembly: Assembly, moves: Sequence[AnyMove]) -> list[Step]:
    words = Instructions(lattice, assembly, [printable(name) for name in labels(assembly)])
    staged, steps = list(replay(assembly, moves)), []
    for index, (move, aside) in enumerate(zip(moves, _asides(lattice, moves, staged), strict=True)):
        done, undone = (" ".join(words.said(move, *staged[index], assemble)) for assemble in (False, True))
        if isinstance(move, Turn):
            motion = _turning(move, aside)
        else:
            motion = _sliding(move.pieces, aside or displacement(lattice, move.shift))
        numbers = (f"Move {number} of {len(moves)}: " for number in (index + 1, len(moves) - index))
        steps.append(
            Step(
                [motion],
                [*move.pieces, *staged[index][1]],
                next(numbers) + done,
                next(numbers) + undone,
                move.separates,
            )
        )
    return steps


def touring_steps(
    lattice: Lattice, pieces: Sequence[int], positions: Sequence[Position], total: int
) -> list[Step]:
    """Through the positions of some stuck pieces, depth first so that most steps are one real slide."""
    children: dict[int | None, list[int]] = {}
    for index, (_, parent) in enumerate(positions):
        children.setdefault(parent, []).append(index)
    order, waiting = [], list(children.get(None, ()))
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
        steps.append(Step(motions, pieces, f"Position {ordinal:,} of {total:,}.", jumps=parent != last))
    return steps


def _sliding(pieces: Sequence[int], shift: Vector) -> dict[str, Any]:
    return {"pieces": pieces, "pivot": _ZERO, "path": [_ZERO * 2, shift + _ZERO]}


def _turning(turn: Turn, aside: Vector | None) -> dict[str, Any]:
    """Once it is clear, a part goes on out of the way, and there turns back to stand as it did."""
    path = [_in_space(pose[:3]) + _in_space(pose[3:]) for pose in turn.path]
    if aside:
        path += [tuple(far or near for far, near in zip(aside + _ZERO, path[-1], strict=True)), aside + _ZERO]
    return {"pieces": turn.pieces, "pivot": _in_space([along + 0.5 for along in turn.pivot]), "path": path}


def _in_space(vector: Iterable[float]) -> Vector:
    layer, row, column = vector
    return column, -row, layer


def _asides(
    lattice: Lattice, moves: Sequence[AnyMove], staged: Sequence[tuple[list[list[Cell]], list[int]]]
) -> list[Vector | None]:
    """For each separation, a shift so far that nothing its two sides do later can meet.

    That depends on the later moves, so this works backwards, with a box around each piece's future.
    """

    def box_of(cells: Collection[Cell]) -> Box:
        return bounds(point for cell in cells for point in corners(lattice, cell))

    boxes, asides = list(map(box_of, staged[-1][0])), list[Vector | None]()
    for move, (cells, standing) in zip(reversed(moves), reversed(staged[:-1]), strict=True):
        moving = [cell for piece in move.pieces for cell in cells[piece]]
        swept, step = box_of(moving), _ZERO if isinstance(move, Turn) else displacement(lattice, move.shift)
        if isinstance(move, Turn):
            swept = bounds(_in_space(corner + 0.5) for pose in move.path for corner in move.box(moving, pose))
            end = bounds(_in_space(corner + 0.5) for corner in move.box(moving, move.path[-1]))
            step = _way_out(end, box_of([cell for piece in standing for cell in cells[piece]]))
        asides.append(None)
        if move.separates:
            # To turn back, a part needs room for its diagonal, and must not come nearer than it has been.
            reach = math.dist(*swept) if isinstance(move, Turn) else 0
            asides[-1] = _clearing(_around(boxes, move.pieces), _around(boxes, standing), step, reach)
        for piece in move.pieces:
            future = _moved(boxes[piece], asides[-1] or _ZERO)
            boxes[piece] = bounds([*(swept if isinstance(move, Turn) else box_of(cells[piece])), *future])
    return asides[::-1]


def _way_out(moving: Box, standing: Box) -> Vector:
    """The direction along an axis in which one box is farthest beyond the other."""
    ways = [tuple(sign * (axis == each) for each in range(3)) for axis in range(3) for sign in (1, -1)]
    return max(ways, key=lambda way: dot(way, tuple(map(sub, moving[sum(way) < 0], standing[sum(way) > 0]))))


def _clearing(moving: Box, standing: Box, step: Vector, reach: float) -> Vector:
    """The least multiple of `step` that takes one box clear of the other."""
    overlaps = (
        standing[1][axis] - moving[0][axis] if along > 0 else moving[1][axis] - standing[0][axis]
        for axis, along in enumerate(step)
    )
    needs = (
        (overlap + reach + _CLEARANCE) / abs(along)
        for overlap, along in zip(overlaps, step, strict=True)
        if along
    )
    times = max(math.ceil(min(needs)), 1)
    return tuple(round(times * along, 3) for along in step)


def _around(boxes: Sequence[Box], pieces: Collection[int]) -> Box:
    return bounds(corner for piece in pieces for corner in boxes[piece])


def _moved(box: Box, shift: Vector) -> Box:
    return tuple(map(add, box[0], shift)), tuple(map(add, box[1], shift))
