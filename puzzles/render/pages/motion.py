"""Moves as the 3D viewer plays them, with room made for the pieces that have come off."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise
from operator import add
from typing import NamedTuple

from puzzles.packing import Assembly, Cell, Lattice
from puzzles.packing.lattice import difference
from puzzles.packing.moves import Move, labels
from puzzles.render.pictures.space import Vector, bounds, corners, displacement
from puzzles.wording import printable

Box = tuple[Vector, Vector]
# Each stuck piece's offset, and the index of the position that is one slide before this one.
Position = tuple[Sequence[Cell], int | None]

_CLEARANCE = 1.0


class Step(NamedTuple):
    """How far some pieces go, and what is said of it when taking apart and when putting together.

    A step that `jumps` is not one slide, so it is shown without the motion between.
    """

    shifts: list[tuple[int, Vector]]
    done: str
    undone: str = ""
    separates: bool = False
    jumps: bool = False


def parting_steps(lattice: Lattice, assembly: Assembly, moves: Sequence[Move]) -> list[Step]:
    names = [printable(name) for name in labels(assembly)]
    steps = []
    for index, (move, shift) in enumerate(zip(moves, _shifts(lattice, assembly, moves), strict=True)):
        moved = ("piece " if len(move.pieces) == 1 else "pieces ") + ", ".join(names[i] for i in move.pieces)
        done, undone = ("take off", "put on") if move.separates else ("slide", "slide")
        steps.append(
            Step(
                [(piece, shift) for piece in move.pieces],
                f"Move {index + 1} of {len(moves)}: {done} {moved}.",
                f"Move {len(moves) - index} of {len(moves)}: {undone} {moved}.",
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
        shifts = [
            (piece, displacement(lattice, difference(there, here)))
            for piece, here, there in zip(pieces, before, after, strict=True)
            if here != there
        ]
        steps.append(Step(shifts, f"Position {ordinal:,} of {total:,}.", jumps=parent != last))
    return steps


def _shifts(lattice: Lattice, assembly: Assembly, moves: Sequence[Move]) -> list[Vector]:
    """Each move in space. A separation goes so far that nothing its two sides do later can meet.

    That depends on the later moves, so this works backwards, with a box around each piece's future.
    """
    boxes = [
        bounds(point for cell in placed.cells for point in corners(lattice, cell))
        for placed in assembly.pieces
    ]
    shifts = [displacement(lattice, move.shift) for move in moves]
    sides = dict.fromkeys(range(len(boxes)), frozenset(range(len(boxes))))
    history = []
    for move, shift in zip(moves, shifts, strict=True):
        standing = sides[move.pieces[0]].difference(move.pieces)
        history.append((standing, {piece: boxes[piece] for piece in move.pieces}))
        if move.separates:
            sides |= dict.fromkeys(standing, standing) | dict.fromkeys(move.pieces, frozenset(move.pieces))
        else:
            for piece in move.pieces:
                boxes[piece] = _moved(boxes[piece], shift)
    for index, (standing, before) in reversed(list(enumerate(history))):
        if moves[index].separates:
            shifts[index] = _clearing(_around(boxes, before), _around(boxes, standing), shifts[index])
        for piece, box in before.items():
            future = _moved(boxes[piece], shifts[index]) if moves[index].separates else boxes[piece]
            boxes[piece] = bounds([*box, *future])
    return shifts


def _clearing(moving: Box, standing: Box, step: Vector) -> Vector:
    """The least multiple of `step` that takes one box clear of the other."""
    overlaps = (
        standing[1][axis] - moving[0][axis] if along > 0 else moving[1][axis] - standing[0][axis]
        for axis, along in enumerate(step)
    )
    needs = (
        (overlap + _CLEARANCE) / abs(along) for overlap, along in zip(overlaps, step, strict=True) if along
    )
    times = max(math.ceil(min(needs)), 1)
    return tuple(round(times * along, 3) for along in step)


def _around(boxes: Sequence[Box], pieces: Collection[int]) -> Box:
    return bounds(corner for piece in pieces for corner in boxes[piece])


def _moved(box: Box, shift: Vector) -> Box:
    return tuple(map(add, box[0], shift)), tuple(map(add, box[1], shift))
