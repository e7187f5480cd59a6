"""Moves that take an assembly apart, and whether they obey the rules. This knows no search."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any

from puzzles import limits
from puzzles.errors import PuzzleError
from puzzles.packing.groups import ungroupable
from puzzles.packing.lattice import Cell, Lattice, difference, shifted
from puzzles.packing.turns import TOLERANCE, Turn, deepest_overlap
from puzzles.packing.values import Assembly, Packing, extents

PLAY = 0.1
_FRAME_RATIO = 1.5
_PLAY_TOLERANCE = 5e-4


@dataclass(frozen=True)
class Move:
    """A slide of some of an assembly's pieces, by index. One that `separates` could go on for ever.

    After a separation each side is taken apart alone, from where it stood just before.
    """

    pieces: tuple[int, ...]
    shift: Cell
    separates: bool = False

    def undone(self) -> Move:
        return Move(self.pieces, scaled(self.shift, -1), self.separates)

    def to_json(self) -> dict[str, Any]:
        return {"pieces": list(self.pieces), "shift": list(self.shift), "separates": self.separates}


AnyMove = Move | Turn


def scaled(step: Cell, times: int) -> Cell:
    return tuple([times * along for along in step])


def step_and_distance(lattice: Lattice, shift: Cell) -> tuple[Cell, int] | None:
    """`shift` as a number of equal steps, if it is a slide."""
    for slide, sign in product(lattice.slides, (1, -1)):
        distance = max(map(abs, shift), default=0) // max(map(abs, slide))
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
        pieces, shift, separates = entry.get("pieces"), entry.get("shift"), entry.get("separates", False)
        if _are_integers(pieces) and _are_integers(shift) and isinstance(separates, bool):
            return Move(tuple(entry["pieces"]), tuple(entry["shift"]), separates)
    example = '{"pieces": [0, 2], "shift": [0, 1, 0], "separates": false}'
    raise PuzzleError(f"move {number} must be written as {example}")


def _turn_from_json(entry: Mapping[str, Any], number: int) -> Turn:
    pivot, path, separates = entry.get("pivot"), entry["path"], entry.get("separates", False)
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
        if broken := _move_fault(packing.lattice, assembly, cells, side_of, move, play):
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


def _make(move: AnyMove, cells: list[list[Cell]], side_of: dict[int, frozenset[int]]) -> None:
    if move.separates:
        for side in (frozenset(move.pieces), side_of[move.pieces[0]].difference(move.pieces)):
            side_of.update(dict.fromkeys(side, side))
    for piece in () if move.separates else move.pieces:
        if isinstance(move, Turn):
            cells[piece] = move.landed(cells[piece]) or []
        else:
            cells[piece] = [shifted(cell, move.shift) for cell in cells[piece]]


def replay(assembly: Assembly, moves: Sequence[AnyMove]) -> Iterator[tuple[list[list[Cell]], list[int]]]:
    """Before each legal move: every piece's cells, and the pieces of its side that stand still."""
    cells = [list(placed.cells) for placed in assembly.pieces]
    side_of = dict.fromkeys(range(len(cells)), frozenset(range(len(cells))))
    for move in moves:
        yield list(cells), sorted(side_of[move.pieces[0]].difference(move.pieces))
        _make(move, cells, side_of)
    yield cells, []


def cells_after(assembly: Assembly, moves: Sequence[AnyMove]) -> list[list[Cell]]:
    *_, (cells, _) = replay(assembly, moves)
    return cells


def play_of(assembly: Assembly, moves: Sequence[AnyMove]) -> float:
    """The deepest overlap along legal moves, rounded up to a thousandth of a cell."""
    depth = 0.0
    for move, (cells, standing) in zip(moves, replay(assembly, moves), strict=False):
        if isinstance(move, Turn):
            moving, still = (
                [cell for piece in part for cell in cells[piece]] for part in (move.pieces, standing)
            )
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
    lattice: Lattice,
    assembly: Assembly,
    cells: list[list[Cell]],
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
    standing = {cell: piece for piece in side - moving for cell in cells[piece]}
    movers = {cell: piece for piece in moving for cell in cells[piece]}
    if isinstance(move, Turn):
        return _turn_fault(lattice, assembly, move, movers, standing, play)
    if not (slide := step_and_distance(lattice, move.shift)):
        return f"has the shift {list(move.shift)}, which is not a straight slide"
    step, distance = slide
    if move.separates and distance > 1:
        return "separates, so its shift must be one step long"
    if hit := _collision(lattice, movers, standing, step, None if move.separates else distance):
        return f"runs piece {names_of(assembly, hit[:1])} into piece {names_of(assembly, hit[1:])}"
    return None


def _turn_fault(
    lattice: Lattice,
    assembly: Assembly,
    turn: Turn,
    movers: dict[Cell, int],
    standing: dict[Cell, int],
    play: float,
) -> str | None:
    if lattice.tile != "square":
        return f"is a turn, and pieces do not turn on the {lattice.name} lattice"
    if any(turn.path[0]):
        return "must start at the pose of six zeros"
    if not lattice.solid and any(pose[number] for pose in turn.path for number in (0, 4, 5)):
        return "takes a flat piece out of its plane"
    limits.enforce(int(sum(turn.travel(movers))), limits.TURN_TRAVEL, "cells of travel in a turn")
    if turn.separates and not turn.ends_clear(movers, standing):
        return "separates, but ends where the boxes around its two parts still overlap"
    if not turn.separates and turn.landed(movers) is None:
        return "ends off the grid"
    depth, mover, other = deepest_overlap(turn, movers, standing, play, play + TOLERANCE, TOLERANCE)
    if mover and other and depth > play + TOLERANCE:
        names = [names_of(assembly, [piece]) for piece in (movers[mover], standing[other])]
        return f"runs piece {names[0]} into piece {names[1]} by {depth:.3f} or more, where --play is {play:g}"
    return None


def _collision(
    lattice: Lattice, movers: dict[Cell, int], standing: dict[Cell, int], step: Cell, distance: int | None
) -> tuple[int, int] | None:
    """A moving piece and the one that it meets within `distance` steps, which may have no end."""
    lines: dict[Cell, list[tuple[int, int]]] = {}
    for cell, piece in standing.items():
        line, steps = _on_line(cell, step)
        lines.setdefault(line, []).append((steps, piece))
    for cell, piece in movers.items():
        for entered in (shifted(cell, step), *flanks(lattice, cell, step)):
            line, start = _on_line(entered, step)
            for steps, other in () if entered in movers else lines.get(line, ()):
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
    return ", ".join(map(labels(assembly).__getitem__, pieces))
