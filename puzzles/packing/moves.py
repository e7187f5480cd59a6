"""Moves that take an assembly apart, and whether they obey the rules. This knows no search."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from puzzles import limits
from puzzles.errors import PuzzleError
from puzzles.packing.groups import ungroupable
from puzzles.packing.lattice import Cell, Lattice, Point, difference, point_to_json, shifted
from puzzles.packing.turns import TOLERANCE, Solid, Turn, as_block, deepest_overlap
from puzzles.packing.values import Assembly, Packing, extents
from puzzles.packing.walls import Box

PLAY = 0.1
_FRAME_RATIO = 1.5
_PLAY_TOLERANCE = 5e-4


@dataclass(frozen=True)
class Move:
    """A slide of some of an assembly's pieces, by index. One that `separates` could go on for ever.

    After a separation each side is taken apart alone, from where it stood just before. Only in a box with
    thin walls or fine openings may a shift have parts of a cell.
    """

    pieces: tuple[int, ...]
    shift: Point
    separates: bool = False

    def undone(self) -> Move:
        return Move(self.pieces, scaled(self.shift, -1), self.separates)

    def to_json(self) -> dict[str, Any]:
        return {"pieces": list(self.pieces), "shift": point_to_json(self.shift), "separates": self.separates}


AnyMove = Move | Turn


def scaled(step: Cell, times: int) -> Cell:
    return tuple([times * along for along in step])


def step_and_distance(lattice: Lattice, shift: Point) -> tuple[Cell, Any] | None:
    """`shift` as a number of equal steps, if it is a slide. Among cubes that number may be a Fraction."""
    for slide, sign in product(lattice.slides, (1, -1)):
        distance = max(map(abs, shift), default=0)
        if lattice.tile != "square":
            distance //= max(map(abs, slide))
        if distance and scaled(slide, sign * distance) == shift:
            return scaled(slide, sign), distance
    return None


def flanks(lattice: Lattice, cell: Cell, step: Cell) -> set[Cell]:
    """The cells that `cell` crosses on its way to `cell` + `step`: none for a cube, one for a triangle."""
    if lattice.tile == "square":
        return set()
    return set(lattice.neighbours(cell)).intersection(lattice.neighbours(shifted(cell, step)))


def moves_from_json(data: Any) -> tuple[AnyMove, ...]:
    """Moves from a list of them, as `disassemble` prints under `moves`."""
    if not isinstance(data, list):
        raise PuzzleError("moves must be a list")
    return tuple(_move_from_json(entry, number) for number, entry in enumerate(data, 1))


def _move_from_json(entry: Any, number: int) -> AnyMove:
    if isinstance(entry, Mapping) and "path" in entry:
        return _turn_from_json(entry, number)
    if isinstance(entry, Mapping):
        pieces = entry.get("pieces")
        shift = entry.get("shift")
        separates = entry.get("separates", False)
        is_shift = _are_integers(shift) or _are_numbers(shift, 2) or _are_numbers(shift, 3)
        if _are_integers(pieces) and is_shift and isinstance(separates, bool):
            return Move(tuple(entry["pieces"]), tuple(map(_exact, entry["shift"])), separates)
    example = '{"pieces": [0, 2], "shift": [0, 1, 0], "separates": false}'
    raise PuzzleError(f"move {number} must be written as {example}")


def _exact(distance: float) -> int | Fraction:
    """Thirds and sixths have no exact decimal, so 0.333333 is taken for a third."""
    written = Fraction(str(distance))
    simple = written.limit_denominator(12)
    meant = simple if abs(simple - written) < 1e-6 else written
    return int(meant) if meant.denominator == 1 else meant


def _turn_from_json(entry: Mapping[str, Any], number: int) -> Turn:
    pivot = entry.get("pivot")
    path = entry["path"]
    separates = entry.get("separates", False)
    has_poses = isinstance(path, list) and len(path) > 1 and all(_are_numbers(pose, 6) for pose in path)
    if (
        has_poses
        and _are_numbers(pivot, 3)
        and _are_integers(entry.get("pieces"))
        and isinstance(separates, bool)
    ):
        limits.enforce(len(path), limits.TURN_POSES, f"poses in move {number}")
        return Turn(tuple(entry["pieces"]), tuple(entry["pivot"]), tuple(map(tuple, path)), separates)
    example = '{"pieces": [1], "pivot": [2, 1, 0], "path": [[0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 90]]}'
    raise PuzzleError(f"move {number} is a turn, and must be written as {example}")


def _are_numbers(values: Any, length: int) -> bool:
    return (
        isinstance(values, list)
        and len(values) == length
        and all(type(value) in (int, float) and abs(value) < 1e9 for value in values)
    )


def _are_integers(values: Any) -> bool:
    return isinstance(values, list) and all(type(value) is int for value in values)


def moves_fault(
    packing: Packing, assembly: Assembly, moves: Sequence[AnyMove], play: float = PLAY, whole: bool = True
) -> str | None:
    """The first rule that `moves` break in taking a valid assembly apart: `whole`, or as far as they go."""
    cells = [list(placed.cells) for placed in assembly.pieces]
    side_of = dict.fromkeys(range(len(cells)), frozenset(range(len(cells))))
    for number, move in enumerate(moves, 1):
        if broken := _move_fault(packing, assembly, cells, side_of, move, play):
            return f"move {number} {broken}"
        _make(move, cells, side_of)
    if not whole:
        return None
    if not any(move.separates for move in moves):
        return "no move separates anything"
    together = [sorted(side) for side in dict.fromkeys(side_of.values()) if len(side) > 1]
    if left := ungroupable(packing, assembly, together):
        return f"pieces {names_of(assembly, left)} are still together after the last move"
    return None


def _make(move: AnyMove, cells: list[list[Point]], side_of: dict[int, frozenset[int]]) -> None:
    if move.separates:
        for side in (frozenset(move.pieces), side_of[move.pieces[0]].difference(move.pieces)):
            side_of.update(dict.fromkeys(side, side))
        return
    for piece in move.pieces:
        if isinstance(move, Turn):
            cells[piece] = move.landed(cells[piece]) or []
        else:
            cells[piece] = [_tidied(shifted(cell, move.shift)) for cell in cells[piece]]


def _tidied(point: Point) -> Point:
    """Two halves make an int again."""
    return tuple([int(place) if place.denominator == 1 else place for place in point])


def replay(assembly: Assembly, moves: Sequence[AnyMove]) -> Iterator[tuple[list[list[Point]], list[int]]]:
    """Before each legal move: every piece's cells, and the pieces of its side that stand still."""
    cells = [list(placed.cells) for placed in assembly.pieces]
    side_of = dict.fromkeys(range(len(cells)), frozenset(range(len(cells))))
    for move in moves:
        yield list(cells), sorted(side_of[move.pieces[0]].difference(move.pieces))
        _make(move, cells, side_of)
    yield cells, []


def cells_after(assembly: Assembly, moves: Sequence[AnyMove]) -> list[list[Point]]:
    *_, (cells, _) = replay(assembly, moves)
    return cells


def box_in(packing: Packing, assembly: Assembly) -> int | None:
    """Which of an assembly's pieces stands for the packing's box."""
    if packing.box is None:
        return None
    return next((number for number, placed in enumerate(assembly.pieces) if placed.piece == 0), None)


def solids_of(
    box: Box | None, assembly: Assembly, cells: Sequence[Sequence[Point]], pieces: Iterable[int]
) -> dict[Solid, int]:
    """The cubes of some pieces that stand at `cells`, or the blocks of the box, each with its piece."""
    solids: dict[Solid, int] = {}
    for piece in pieces:
        if box and not box.is_plain and assembly.pieces[piece].piece == 0:
            shift = difference(min(cells[piece]), box.cells[0])
            blocks = [block.shifted(shift) for block in box.blocks] if any(shift) else box.blocks
            solids |= dict.fromkeys(blocks, piece)
        else:
            solids |= dict.fromkeys(cells[piece], piece)
    return solids


def has_seams(box: Box | None, play: float) -> bool:
    """Whether a wall is so thin that it could slip between two cubes of a piece, within the play."""
    return box is not None and not box.is_plain and box.thinnest <= 2 * (play + 2 * TOLERANCE)


def with_seams(cubes: Iterable[Point]) -> list[Point]:
    """The same solid, with one more cube centred on each face, edge and corner that lies inside it."""
    filled = set(cubes)
    for axis in range(len(next(iter(filled)))):
        filled |= {
            (*cube[:axis], cube[axis] + Fraction(1, 2), *cube[axis + 1 :])
            for cube in filled
            if (*cube[:axis], cube[axis] + 1, *cube[axis + 1 :]) in filled
        }
    return sorted(filled)


def play_of(assembly: Assembly, moves: Sequence[AnyMove], box: Box | None = None) -> float:
    """The least play, in thousandths of a cell, at which some legal moves pass the check."""
    play = _deepest(assembly, moves, box, seams=False)
    return _deepest(assembly, moves, box, seams=True) if has_seams(box, play) else play


def _deepest(assembly: Assembly, moves: Sequence[AnyMove], box: Box | None, seams: bool) -> float:
    depth = 0.0
    for move, (cells, standing) in zip(moves, replay(assembly, moves), strict=False):
        if isinstance(move, Turn):
            moving = [cell for piece in move.pieces for cell in cells[piece]]
            if seams:
                moving = with_seams(moving)
            still = solids_of(box, assembly, cells, standing)
            for tolerance in (0.02, _PLAY_TOLERANCE):  # A rough answer first spares most of the work.
                depth = deepest_overlap(move, moving, still, depth, 1, tolerance).depth
    return math.ceil(1000 * (depth + _PLAY_TOLERANCE)) / 1000 if depth > TOLERANCE else 0


def frame_of(assembly: Assembly) -> int | None:
    """The piece that is a box or a frame: by far the largest, or the largest and as wide as the whole."""
    if len(assembly.pieces) < 2:
        return None
    *_, (second, _), (size, index) = sorted((len(each.cells), n) for n, each in enumerate(assembly.pieces))
    whole = extents(tuple(cell for placed in assembly.pieces for cell in placed.cells))
    is_around = size > second and extents(assembly.pieces[index].cells) == whole
    return index if is_around or size >= _FRAME_RATIO * second else None


def _move_fault(
    packing: Packing,
    assembly: Assembly,
    cells: list[list[Point]],
    side_of: Mapping[int, frozenset[int]],
    move: AnyMove,
    play: float,
) -> str | None:
    moving = frozenset(move.pieces)
    if not moving or len(moving) < len(move.pieces) or not moving <= side_of.keys():
        return f"must list different pieces, by numbers from 0 to {len(cells) - 1}"
    side = side_of[move.pieces[0]]
    if not moving <= side:
        return "moves pieces that have already come apart from each other"
    if moving == side:
        return "leaves no piece standing"
    standing = solids_of(packing.box, assembly, cells, side - moving)
    movers = solids_of(packing.box, assembly, cells, moving)
    if isinstance(move, Turn):
        return _turn_fault(packing, assembly, move, movers, standing, play)
    slide = step_and_distance(packing.lattice, move.shift)
    if not slide or (slide[1] % 1 and not packing.walls):
        return f"has the shift {point_to_json(move.shift)}, which is not a straight slide along the grid"
    step, distance = slide
    if move.separates and distance > 1:
        return "separates, so its shift must be one step long"
    if move.separates:
        distance = None
    if packing.walls:
        hit = _swept_collision(movers, standing, step, distance)
    else:
        hit = _collision(packing.lattice, movers, standing, step, distance)
    if hit:
        return f"runs piece {names_of(assembly, hit[:1])} into piece {names_of(assembly, hit[1:])}"
    return None


def _turn_fault(
    packing: Packing,
    assembly: Assembly,
    turn: Turn,
    movers: dict[Solid, int],
    standing: dict[Solid, int],
    play: float,
) -> str | None:
    lattice, box = packing.lattice, packing.walls
    if lattice.tile != "square":
        return f"is a turn, and pieces do not turn on the {lattice.name} lattice"
    if any(turn.path[0]):
        return "must start at the pose of six zeros"
    if not lattice.solid and any(pose[number] for pose in turn.path for number in (0, 4, 5)):
        return "takes a flat piece out of its plane"
    if box and not box.tilts and any(pose[4] or pose[5] for pose in turn.path):
        return "tilts a piece, and this box has tilts = false"
    if box and box_in(packing, assembly) in turn.pieces:
        return "turns the box; turn the other pieces, and let the box stand still"
    limits.enforce(int(sum(turn.travel(movers))), limits.TURN_TRAVEL, "cells of travel in a turn")
    if turn.separates and not turn.ends_clear(movers, standing):
        return "separates, but ends where the boxes around its two parts still overlap"
    broken = None if turn.separates else _landing_fault(box, turn, movers, standing)
    if broken:
        return broken
    cubes = with_seams(movers) if has_seams(box, play) else movers
    depth, cube, other = deepest_overlap(turn, cubes, standing, play, play + TOLERANCE, TOLERANCE)
    if cube and other and depth > play + TOLERANCE:
        mover = min(movers, key=lambda each: math.dist(each, cube))
        names = [names_of(assembly, [piece]) for piece in (movers[mover], standing[other])]
        return f"runs piece {names[0]} into piece {names[1]} by {depth:.3f} or more, where --play is {play:g}"
    return None


def _landing_fault(
    box: Box | None, turn: Turn, movers: dict[Solid, int], standing: dict[Solid, int]
) -> str | None:
    landed = turn.landed(movers)
    if landed is None or (box is None and any(place % 1 for cell in landed for place in cell)):
        return "ends off the grid"
    # A thin wall could lie inside a cube and still be within the play.
    if box and _swept_collision(dict.fromkeys(landed, 0), standing, (0,) * len(box.size), 0):
        return "ends where its two parts overlap"
    return None


def _swept_collision(
    movers: Mapping[Solid, int], standing: Mapping[Solid, int], step: Cell, distance: Fraction | int | None
) -> tuple[int, int] | None:
    """As `_collision`, for solids that may stand anywhere. Each sweeps out a longer block as it slides."""
    still = np.array([as_block(solid) for solid in standing], float)
    for solid, piece in movers.items():
        low, high = map(list, as_block(solid))
        for axis in np.flatnonzero(step):
            end = high if step[axis] > 0 else low
            end[axis] += step[axis] * (math.inf if distance is None else distance)
        # Only exact numbers are rounded, so faces that touch get the same float.
        meets = (np.array(low, float) < still[:, 1]) & (still[:, 0] < np.array(high, float))
        for other in np.flatnonzero(meets.all(axis=1)):
            return piece, list(standing.values())[other]
    return None


def _collision(
    lattice: Lattice, movers: dict[Point, int], standing: dict[Point, int], step: Cell, distance: int | None
) -> tuple[int, int] | None:
    """A moving piece and the one that it meets within `distance` steps, which may have no end."""
    lines: dict[Cell, list[tuple[int, int]]] = {}
    for cell, piece in standing.items():
        line, steps = _on_line(cell, step)
        lines.setdefault(line, []).append((steps, piece))
    for cell, piece in movers.items():
        for entered in (shifted(cell, step), *flanks(lattice, cell, step)):
            if entered in movers:
                continue
            line, start = _on_line(entered, step)
            for steps, other in lines.get(line, ()):
                if start <= steps and (distance is None or steps < start + distance):
                    return piece, other
    return None


@lru_cache(maxsize=2**14)
def _on_line(cell: Cell, step: Cell) -> tuple[Cell, int]:
    """A cell that stands for the line of steps through `cell`, and how many steps lead from it to `cell`."""
    steps = next(place // along for place, along in zip(cell, step, strict=True) if along)
    return difference(cell, scaled(step, steps)), steps


def labels(assembly: Assembly) -> list[str]:
    """Each piece's name, numbered where several share it."""
    uses = Counter(placed.name for placed in assembly.pieces)
    seen: Counter[str] = Counter()
    found = []
    for placed in assembly.pieces:
        seen[placed.name] += 1
        found.append(placed.name if uses[placed.name] == 1 else f"{placed.name}#{seen[placed.name]}")
    return found


def names_of(assembly: Assembly, pieces: Iterable[int]) -> str:
    names = labels(assembly)
    return ", ".join(names[piece] for piece in pieces)
